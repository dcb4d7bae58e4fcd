package io.lading.worker.staging;

import static java.util.stream.Collectors.joining;

import io.lading.common.database.Batch;
import io.lading.common.database.BulkColumn;
import io.lading.common.database.Catalog;
import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import io.lading.worker.ledger.Fences;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A load's staging objects: NAME_rows holds each value typed, and also as text where that reads differently; the view
 * NAME_raw shows the text as it arrived; NAME_skip lists the rows that are not to be loaded.
 */
public final class Staging {
    static final Sql KEY_SPELLING = Sql.text("_lading_key_spelling");

    // Places in a row, as columns() orders it.
    static final int NUMBER = 0;
    static final int FILE = 1;
    static final int LINE = 2;
    static final int FAULTS = 3;
    static final int MALFORMED = 4;
    static final int SPELLINGS = 5;
    static final int MARK = 6;
    static final int FIRST_SIGHTING = 7;
    static final int FIRST_VALUE = 8;

    private static final String ROWS = "_rows";
    private static final String SKIP = "_skip";
    private static final String RAW = "_raw";
    private static final String KEPT = "_kept";
    private static final String TWIN = "_twin";

    private final Session session;
    private final Dialect dialect;
    private final Load load;
    private final String schema;
    private final SqlFile sql;

    public Staging(Session session, Load load) {
        this.session = session;
        this.dialect = session.dialect();
        this.load = load;
        this.schema = session.database().stagingSchema();
        this.sql = SqlFile.of(Staging.class, "staging", dialect.name());
    }

    public Sql skipTable() {
        return object(SKIP);
    }

    /** The staged rows, with typed values under the declared names, and each one's text as {@link #rawName}. */
    public Sql typedRows() {
        return statement("typed-rows")
                .with(
                        "key_spelling",
                        RowKeys.numberColumn(load)
                                .map(key -> Sql.of(
                                        ", {} AS {}",
                                        Sql.text("text_" + load.columns().indexOf(key)),
                                        KEY_SPELLING))
                                .orElse(Sql.EMPTY))
                .with(
                        "columns",
                        eachColumn((column, i) -> Sql.of(
                                "{} AS {}, {} AS {}",
                                dialect.types().stagedValue(typed(i), column.type()),
                                quote(column),
                                raw(column.type(), i),
                                rawName(i))));
    }

    /** A row of the same columns and types, for asking the type of an expression before anything is staged. */
    Sql blankRow() {
        return Sql.of(
                "SELECT CAST(0 AS bigint) AS _row, CAST(0 AS bigint) AS _source_line, {}",
                eachColumn((column, i) ->
                        Sql.of("CAST(NULL AS {}) AS {}", dialect.types().columnType(column.type()), quote(column))));
    }

    /** Where a partition switch builds the target's new partitions. */
    public Table twinOf(Table target) {
        return new Table(schema, dialect.fold(load.name()) + TWIN, target.columns());
    }

    public static Sql rawName(int column) {
        return Sql.text("_lading_raw_" + column);
    }

    /** Whether all the load's rows so far are there, and no others. A crash of PostgreSQL empties staging. */
    public boolean holds(LoadRecord record) {
        return isClaimedBy(record)
                && session.count(Sql.of("{} FROM {}", sql.get("count"), object(ROWS)))
                        == new LoadLedger(session).rowsStaged(record);
    }

    /** Quicker, and enough to tell a crash, which takes all of them or none. */
    boolean holdsAnyOf(LoadRecord record) {
        return isClaimedBy(record)
                && (record.account().staged() == 0 || session.exists(Sql.of("SELECT 1 FROM {}", object(ROWS))));
    }

    /** Without counting its rows, which would wait for every shard that is at work. */
    boolean isClaimedBy(LoadRecord record) {
        return existing().size() == 3 && session.exists(statement("is-held-by").with("load_id", record.id()));
    }

    /** The rejected and the superseded. */
    long countLeftOut() {
        return session.count(statement("count-left-out"));
    }

    public long countUnjudged() {
        return session.count(statement("count-unjudged"));
    }

    public boolean hasVerdicts() {
        return session.exists(Sql.of("SELECT 1 FROM {}", skipTable()));
    }

    /** Tells the optimizer what the table holds. Told that it is empty, PostgreSQL would scan it for each staged row. */
    public void analyzeSkipped() {
        sql.find("analyze")
                .filter(analyze -> hasVerdicts())
                .ifPresent(analyze -> session.execute(analyze.with("table", skipTable())));
    }

    /** Empties staging, unless a later load has taken it. The ledger's row is the fence: a load takes it first. */
    public void emptyAfter(String runUuid) {
        if (existing().size() == 3) {
            session.tryRun(new Batch()
                    .guard("staging", statement("release").with("run", runUuid))
                    .add(statement("empty-rows"))
                    .add(statement("empty-skip")));
        }
    }

    /** False if it holds nothing that old, or an open load. Whoever has just begun to use it is fenced out, and stages again. */
    public boolean emptyIfOlderThan(Duration age) {
        return existing().size() == 3
                && session.tryRun(new Batch()
                        .guard("staging", statement("release-old").with("before", dialect.later(age.negated())))
                        .add(new LoadLedger(session).breakFence(load.name()))
                        .add(statement("empty-rows"))
                        .add(statement("empty-skip")));
    }

    /** Makes the objects, or makes them anew if the load's columns have changed. */
    void ensureObjects(Fences fences) {
        Sql create = statement("create-rows")
                .with(
                        "columns",
                        Sql.join(
                                ", ",
                                columns(),
                                column -> Sql.of(
                                        "{} {} NULL",
                                        Sql.text(column.name()),
                                        dialect.types().stagedType(column.type()))));
        Sql view = statement("create-view")
                .with("name", Sql.text("'" + name() + "'"))
                .with("columns", eachColumn((column, i) -> Sql.of("{} AS {}", raw(column.type(), i), quote(column))));
        String layout = Sha256.of(Stream.of(create, view)
                .map(statement -> statement.with("etl", Sql.EMPTY).render())
                .collect(joining()));
        Optional<String> known = session.first(statement("layout"), row -> row.text("layout_hash"));

        List<Table> foreign = known.isPresent() ? List.of() : existing(RAW, ROWS, SKIP, KEPT, TWIN, Load.VALID_VIEW);
        if (!foreign.isEmpty()) {
            throw new LadingException(
                    ErrorCode.NAME_TAKEN,
                    "Lading did not create " + foreign.get(0)
                            + " and will not touch it. Rename the load, or set LADING_STAGING_SCHEMA to another schema.");
        }
        if (known.equals(Optional.of(layout)) && existing().size() == 3) {
            return;
        }
        new Catalog(session).ensureSchema(schema);
        session.transaction(() -> {
            session.execute(statement("forget"));
            Stream.of(statement("drop"), create, statement("create-skip"), view).forEach(session::execute);
            fences.commit(new Batch().add(statement("register").with("layout", layout)));
        });
    }

    /** Hands the emptied table to the load. Bulk copy is minimally logged only while it has no index. */
    Batch claim(Batch batch, LoadRecord record) {
        // Only files can give the same rows again after a crash of the database.
        boolean restorable = load.source() instanceof FileSource && load.hasTarget() && !record.fromKept();
        return batch.guard("staging", statement("claim").with("load_id", record.id()))
                .add(statement("empty-rows"))
                .add(statement("drop-index"))
                .add(sql.find(restorable ? "make-fleeting" : "make-durable")
                        .map(change -> change.with("rows", object(ROWS))));
    }

    void copy(Iterator<@Nullable Object[]> rows) {
        session.bulkCopy(object(ROWS), columns(), rows);
    }

    /** An index pays only if the rows will be read range by range. */
    Batch finish(Batch batch, long rows) {
        if (rows > load.batchRows()) {
            batch.add(statement(
                    load.shards() > 1 && sql.find("index-shards").isPresent() ? "index-shards" : "create-index"));
        }
        sql.find("analyze").ifPresent(analyze -> batch.add(analyze.with("table", object(ROWS))));
        return batch;
    }

    List<BulkColumn> columns() {
        List<BulkColumn> columns = new ArrayList<>();
        Stream.of("_row", "_file", "_source_line")
                .forEach(name -> columns.add(new BulkColumn(name, ColumnType.BIGINT)));
        int count = load.columns().size();
        columns.add(new BulkColumn("_faults", ColumnType.text(count)));
        columns.add(new BulkColumn("_malformed", ColumnType.TEXT));
        columns.add(new BulkColumn("_spellings", ColumnType.text(count)));
        columns.add(new BulkColumn("_mark", ColumnType.BIGINT));
        columns.add(new BulkColumn("_first_sighting", ColumnType.BIGINT));
        IntStream.range(0, count)
                .forEach(i -> columns.add(
                        new BulkColumn(typed(i).render(), load.columns().get(i).type())));
        IntStream.range(0, count).forEach(i -> columns.add(new BulkColumn("text_" + i, ColumnType.TEXT)));
        return columns;
    }

    private Sql eachColumn(BiFunction<Column, Integer, Sql> piece) {
        return Sql.join(
                ", ",
                IntStream.range(0, load.columns().size())
                        .mapToObj(i -> piece.apply(load.columns().get(i), i))
                        .toList());
    }

    static Sql typed(int column) {
        return Sql.text("value_" + column);
    }

    Sql raw(ColumnType type, int i) {
        return Sql.of("COALESCE({}, {})", Sql.text("text_" + i), dialect.types().display(typed(i), type));
    }

    private Sql quote(Column column) {
        return dialect.quote(dialect.fold(column.name()));
    }

    private List<Table> existing() {
        return existing(RAW, ROWS, SKIP);
    }

    private List<Table> existing(String... suffixes) {
        Catalog catalog = new Catalog(session);
        return Stream.of(suffixes)
                .flatMap(suffix -> catalog.find(new TableName(schema, dialect.fold(load.name()) + suffix)).stream())
                .toList();
    }

    Sql statement(String name) {
        return sql.get(name)
                .with("count", sql.get("count"))
                .with("origin", sql.get("origin"))
                .with("valid", object(Load.VALID_VIEW))
                .with("kept", object(KEPT))
                .with("kept_index", dialect.quote(dialect.fold(load.name()) + "_kept_index"))
                .with("rows", object(ROWS))
                .with("skip", skipTable())
                .with("view", object(RAW))
                .with("schema", dialect.quote(schema))
                .with("index", dialect.quote(dialect.fold(load.name()) + "_rows_index"))
                .with("staging", name());
    }

    /** Both parts are plain words, by the rules for their names. */
    private String name() {
        return schema + "." + load.name().toLowerCase(Locale.ROOT);
    }

    private Sql object(String suffix) {
        return dialect.quote(schema, dialect.fold(load.name()) + suffix);
    }
}
