package io.lading.engine.dialect;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.engine.ledger.StagingProfile;
import io.lading.engine.write.InsertPath;
import io.lading.engine.write.PartitionSwitch;
import java.util.List;
import java.util.Optional;

/** Loads into SQL Server. */
record SqlServerLoads(Dialect database, Session session) implements TemplateDialect {
    @Override
    public void tuneSession() {}

    @Override
    public Sql indexRows(boolean sharded) {
        return statement("create-index");
    }

    @Override
    public Optional<Sql> analyze(Sql table) {
        return Optional.empty();
    }

    @Override
    public Optional<Sql> setDurable(Sql table, boolean durable) {
        return Optional.empty();
    }

    @Override
    public IdentityInsert identityInsert(Table table, TableColumn column) {
        return new IdentityInsert(
                List.of(Sql.of("SET IDENTITY_INSERT {} ON", table.quoted(database))),
                Sql.EMPTY,
                List.of(Sql.of("SET IDENTITY_INSERT {} OFF", table.quoted(database))));
    }

    @Override
    public Optional<Sql> lock(Table table) {
        return Optional.of(statement("lock-target").with("target", table.quoted(database)));
    }

    @Override
    public InsertPath insertPath(Table table) {
        boolean empty = !session.exists(Sql.of("SELECT 1 FROM {}", table.quoted(database)));
        return session.first(
                        statement("storage")
                                .with("is_fully_logged", statement("is-fully-logged"))
                                .with("schema", table.schema())
                                .with("table", table.name()),
                        row -> new TargetStorage(
                                row.flag("is_fully_logged"),
                                row.flag("is_published"),
                                row.flag("is_memory_optimized"),
                                TargetStorage.Layout.ofIndexType(row.integer("index_type")),
                                row.integer("other_indexes"),
                                empty))
                .map(TargetStorage::insertPath)
                .orElse(new InsertPath("", false, 0, "the target is a view"));
    }

    @Override
    public InsertPath insertPathOfNewTable() {
        return new TargetStorage(
                        session.count(Sql.of("SELECT ({}) AS n", statement("is-fully-logged"))) == 1,
                        false,
                        false,
                        TargetStorage.Layout.HEAP,
                        0,
                        true)
                .insertPath();
    }

    @Override
    public Optional<PartitionSwitch> partitionSwitch(Table table, PartitionSwitch.Range range, Table twin) {
        return PartitionLayout.read(
                        session,
                        name -> statement(name)
                                .with("name", table.quoted(database).render()),
                        range)
                .map(layout -> layout.switchFor(table.quoted(database), twin.quoted(database)));
    }

    @Override
    public boolean keepsKeyRanges() {
        return false;
    }

    @Override
    public Optional<Sql> keyAsNumber(Sql key) {
        return Optional.empty();
    }

    @Override
    public Sql noteRows(Sql outcomes, boolean numberKey) {
        return statement("note-rows").with("outcomes", outcomes);
    }

    @Override
    public Optional<Sql> noteRanges(List<StagingProfile.Range> ranges) {
        return Optional.empty();
    }

    @Override
    public List<Sql> tunedForLineage(List<Sql> statements, long rows) {
        return statements;
    }
}
