package io.lading.engine.dialect;

import io.lading.common.database.Batch;
import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.text.Json;
import io.lading.engine.ledger.Counter;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.StagingProfile;
import io.lading.engine.write.BeforeImages;
import io.lading.engine.write.Change;
import io.lading.engine.write.ChangeSql;
import io.lading.engine.write.Chunk;
import io.lading.engine.write.ImageTable;
import io.lading.engine.write.InsertPath;
import io.lading.engine.write.InsertedRows;
import io.lading.engine.write.PartitionSwitch;
import io.lading.engine.write.RowLineage;
import io.lading.engine.write.TargetWrites;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads into PostgreSQL. */
record PostgreSqlLoads(Dialect database, Session session) implements TemplateDialect {
    /** A hash table's arrays grow past the memory that the server allows it. */
    private static final long MOST_HASHED_ROWS = 1_000_000;

    @Override
    public void tuneSession() {
        session.execute(statement("tune-session"));
    }

    @Override
    public Sql indexRows(boolean sharded) {
        return statement(sharded ? "index-shards" : "create-index");
    }

    @Override
    public boolean indexesFirst(boolean sharded) {
        return false;
    }

    @Override
    public String describeStaging(boolean sharded) {
        return "copied in, and indexed by ranges of pages, which needs no sort";
    }

    @Override
    public Sql holdARow(Table table) {
        return Sql.of("EXISTS (SELECT 1 FROM {})", table.quoted(database));
    }

    @Override
    public Optional<Sql> analyze(Sql table) {
        return Optional.of(Sql.of("ANALYZE {}", table));
    }

    @Override
    public Optional<Sql> setDurable(Sql table, boolean durable) {
        return Optional.of(Sql.of(durable ? "ALTER TABLE {} SET LOGGED" : "ALTER TABLE {} SET UNLOGGED", table));
    }

    @Override
    public IdentityInsert identityInsert(Table table, TableColumn column) {
        return new IdentityInsert(
                List.of(),
                Sql.text("OVERRIDING SYSTEM VALUE"),
                List.of(statement("after-identity-insert")
                        .with("table", table.quoted(database))
                        .with("table_name", table.quoted(database).render())
                        .with("column", database.quote(column.name()))
                        .with("column_name", column.name())));
    }

    @Override
    public Optional<Sql> lock(Table table) {
        return Optional.empty();
    }

    @Override
    public InsertPath insertPath(Table table, long rows) {
        return insertPathOfNewTable(table);
    }

    @Override
    public InsertPath insertPathOfNewTable(Table planned) {
        return InsertPath.fullyLogged("PostgreSQL logs every row of an ordinary table");
    }

    @Override
    public Optional<PartitionSwitch> partitionSwitch(Table table, PartitionSwitch.Range range, Table twin) {
        return Optional.empty();
    }

    @Override
    public void render(
            Chunk chunk, TargetWrites writes, RowLineage lineage, @Nullable BeforeImages images, Batch batch) {
        if (chunk.first().isEmpty()
                && (images == null || !images.retouches())
                && chunk.then().size() == 1
                && chunk.then().get(0) instanceof Change.Merge merge
                && chunk.outcomes() instanceof Chunk.ByComparison comparison) {
            new OnePassMerge(this, session, writes, lineage, images)
                    .statements(merge, comparison, arrays(lineage.hasNumberKey(), statement("of-changed")))
                    .forEach(batch::add);
        } else if (images != null
                && !images.marksInserts()
                && chunk.outcomes() instanceof Chunk.ByStatus
                && chunk.then().size() == 1
                && chunk.then().get(0) instanceof Change.Insert insert
                && insert.counter() == Counter.INSERTED) {
            TemplateDialect.super.render(
                    new Chunk(chunk.first(), chunk.outcomes(), List.of()), writes, lineage, images, batch);
            batch.add(insertAndSum(insert, writes, images.images()));
        } else {
            TemplateDialect.super.render(chunk, writes, lineage, images, batch);
        }
    }

    @Override
    public boolean keepsKeyRanges() {
        return true;
    }

    @Override
    public String describeLineage() {
        return "a row for each range of ids, or for each 4,096 rows with one outcome";
    }

    @Override
    public Sql noteRows(Sql outcomes, boolean numberKey) {
        return statement("note-rows").with("outcomes", outcomes).with("arrays", arrays(numberKey, Sql.EMPTY));
    }

    @Override
    public Optional<Sql> noteRanges(List<StagingProfile.Range> ranges) {
        return Optional.of(statement("note-ranges").with("ranges", Json.write(ranges)));
    }

    @Override
    public List<Sql> tunedForLineage(List<Sql> statements, long rows) {
        return rows > MOST_HASHED_ROWS
                ? statements
                : Stream.of(List.of(statement("group-by-hashing")), statements, List.of(statement("group-as-planned")))
                        .flatMap(List::stream)
                        .toList();
    }

    /** One row of lineage holds a group of staged rows. */
    private Sql arrays(boolean numberKey, Sql filter) {
        return statement(numberKey ? "arrays-of-number-keys" : "arrays-of-text-keys")
                .with("of_changed", filter);
    }

    /** It spares a second reading of the staged rows and their lookups. */
    private Sql insertAndSum(Change.Insert insert, TargetWrites writes, ImageTable images) {
        return statement("insert-and-sum")
                .with("insert", new ChangeSql(this, writes.rows().load(), writes.record()).statement(insert))
                .with(
                        "sums",
                        new InsertedRows(images)
                                .addSums(name -> images.column("t", name), Sql.text("FROM _lading_inserted t")))
                .with(
                        "record",
                        LoadLedger.count(writes.record(), Counter.INSERTED)
                                .with("count", Sql.text("(SELECT COALESCE(SUM(members), 0) FROM _lading_sums)")));
    }
}
