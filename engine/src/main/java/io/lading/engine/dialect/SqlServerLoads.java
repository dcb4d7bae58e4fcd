package io.lading.engine.dialect;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.engine.ledger.StagingProfile;
import io.lading.engine.write.InsertPath;
import io.lading.engine.write.PartitionSwitch;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Loads into SQL Server. */
record SqlServerLoads(Dialect database, Session session) implements TemplateDialect {

    @Override
    public void tuneSession() {}

    @Override
    public boolean isUsualCollation(String collation) {
        return session.exists(statement("is-usual-collation").with("collation", collation));
    }

    /** Babelfish's constraints follow their columns. */
    @Override
    public Sql alteration(Write which) {
        return which == Write.ADD_COLUMN
                        || which == Write.DROP_VERSION_INDEXES
                        || !session.exists(statement("is-babelfish"))
                ? template(which)
                : which == Write.ALTER_COLUMN ? statement("alter-column-type") : Sql.EMPTY;
    }

    @Override
    public Sql indexRows(boolean sharded) {
        return statement("create-index");
    }

    /** Shards can fill a table side by side only while it is a heap. */
    @Override
    public boolean indexesFirst(boolean sharded) {
        return !sharded;
    }

    @Override
    public String describeStaging(boolean sharded) {
        return sharded
                ? "the shards fill a heap side by side, and one transaction sorts it if it has more than one chunk"
                : "copied in the order of its clustered index, so it is never sorted";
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

    /** A memory-optimized table cannot be truncated. */
    @Override
    public Sql holdARow(Table table) {
        return table.memoryOptimized()
                ? Sql.of("EXISTS (SELECT 1 FROM {} t)", table.rows(database))
                : statement("hold-a-row").with("target", table.quoted(database));
    }

    /** A memory-optimized table takes no locks, and its readers see a transaction whole. */
    @Override
    public Optional<Sql> lock(Table table) {
        return table.memoryOptimized()
                ? Optional.empty()
                : Optional.of(statement("lock-target").with("target", table.quoted(database)));
    }

    @Override
    public InsertPath insertPath(Table table, long rows) {
        boolean empty = !session.exists(Sql.of("SELECT 1 FROM {} t", table.rows(database)));
        return session.first(
                        statement("storage")
                                .with("is_fully_logged", statement("is-fully-logged"))
                                .with("is_published", statement("is-published"))
                                .with("allows_parallel_inserts", statement("allows-parallel-inserts"))
                                .with("schema", table.schema())
                                .with("table", table.name()),
                        row -> new TargetStorage(
                                row.flag("is_fully_logged"),
                                row.flag("is_published"),
                                row.flag("is_memory_optimized"),
                                TargetStorage.Layout.ofIndexType(row.integer("index_type")),
                                row.integer("other_indexes"),
                                empty,
                                row.flag("allows_parallel_inserts") && !hasIdentity(table)))
                .map(storage -> storage.insertPath(rows))
                .orElse(InsertPath.fullyLogged("the target is a view"));
    }

    /** It is clustered on its surrogate, if it has one. */
    @Override
    public InsertPath insertPathOfNewTable(Table planned) {
        Predicate<String> holds = name -> session.count(Sql.of("SELECT ({}) AS n", statement(name))) == 1;
        return new TargetStorage(
                        holds.test("is-fully-logged"),
                        holds.test("is-published"),
                        false,
                        hasIdentity(planned) ? TargetStorage.Layout.CLUSTERED : TargetStorage.Layout.HEAP,
                        0,
                        true,
                        holds.test("allows-parallel-inserts"))
                .insertPath(0);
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
    public String describeLineage() {
        return "a row for up to 250 rows with one outcome, which holds no keys if they are consecutive ids; fully logged";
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

    /** A sum has the type of its integers. */
    @Override
    public Sql summand(Sql value, ColumnType type) {
        return type.kind() == ColumnType.Kind.INTEGER ? Sql.of("CAST({} AS decimal(38, 0))", value) : value;
    }

    private static boolean hasIdentity(Table table) {
        return table.columns().stream().anyMatch(TableColumn::identity);
    }
}
