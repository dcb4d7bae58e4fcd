package io.lading.engine.staging;

import io.lading.common.database.Batch;
import io.lading.common.database.BulkColumn;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.engine.ledger.LoadRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A load's staging objects, and the SQL that speaks of them: NAME_rows holds each value typed, and also as text where that reads differently; the view
 * NAME_raw shows the text as it arrived; NAME_skip lists the rows that are not to be loaded.
 */
public record StagingTables(StagingDialect dialect, String schema, Load load) {
    static final Sql KEY_SPELLING = Sql.text("_lading_key_spelling");

    // Places in a row, as columns() orders it.
    static final int NUMBER = 0;
    static final int FILE = 1;
    static final int LINE = 2;
    static final int FAULTS = 3;
    static final int MALFORMED = 4;
    static final int SPELLINGS = 5;
    static final int MARK = 6;
    static final int IN_LOOKUP_SAMPLE = 7;
    static final int FIRST_VALUE = 8;

    static final String ROWS = "_rows";
    static final String SKIP = "_skip";
    static final String RAW = "_raw";
    static final String KEPT = "_kept";
    static final String TWIN = "_twin";

    private static final SqlFile SQL = SqlFile.of(StagingTables.class, "staging");

    /** The key, if it is one of the source's integers and may be shown. */
    public Optional<Column> numberKey() {
        List<String> key = load.target().key();
        return key.size() != 1 || load.isMasked(key.get(0))
                ? Optional.empty()
                : load.column(key.get(0)).filter(column -> column.type().kind() == ColumnType.Kind.INTEGER);
    }

    Sql rowsTable() {
        return object(ROWS);
    }

    TableName nameOf(String suffix) {
        return new TableName(schema, dialect.database().fold(load.name()) + suffix);
    }

    Sql createRows() {
        return statement(StagingDialect.Template.CREATE_ROWS)
                .with(
                        "columns",
                        Sql.join(
                                ", ",
                                columns(),
                                column -> Sql.of(
                                        "{} {} NULL",
                                        Sql.text(column.name()),
                                        dialect.database().types().stagedType(column.type()))));
    }

    Sql createRawView() {
        return statement("create-view")
                .with("name", Sql.text("'" + name() + "'"))
                .with("columns", eachColumn((column, i) -> Sql.of("{} AS {}", raw(column.type(), i), quote(column))));
    }

    public Sql skipTable() {
        return object(SKIP);
    }

    /** The staged rows, with typed values under the declared names, and each one's text as {@link #rawName}. */
    public Sql typedRows() {
        return statement("typed-rows")
                .with(
                        "key_spelling",
                        numberKey()
                                .map(key -> Sql.of(
                                        ", {} AS {}",
                                        Sql.text("text_" + load.columns().indexOf(key)),
                                        KEY_SPELLING))
                                .orElse(Sql.EMPTY))
                .with(
                        "columns",
                        eachColumn((column, i) -> Sql.of(
                                "{} AS {}, {} AS {}",
                                dialect.database().types().stagedValue(typed(i), column.type()),
                                quote(column),
                                raw(column.type(), i),
                                rawName(i))));
    }

    /** A row of the same columns and types, for asking the type of an expression before anything is staged. */
    Sql blankRow() {
        return Sql.of(
                "SELECT CAST(0 AS bigint) AS _row, CAST(0 AS bigint) AS _source_line, {}",
                eachColumn((column, i) -> Sql.of(
                        "CAST(NULL AS {}) AS {}",
                        dialect.database().types().columnType(column.type()),
                        quote(column))));
    }

    /** Where a partition switch builds the target's new partitions. */
    public Table twinOf(Table target) {
        return new Table(schema, dialect.database().fold(load.name()) + TWIN, target.columns());
    }

    public static Sql rawName(int column) {
        return Sql.text("_lading_raw_" + column);
    }

    /** Hands the emptied table to the load. */
    Batch claim(Batch batch, LoadRecord record) {
        batch.guard("staging", statement("claim").with("load_id", record.id()))
                .add(statement("empty-rows"))
                .add(statement(StagingDialect.Template.DROP_INDEX));
        if (indexesFirst()) {
            batch.add(fill(dialect.indexRows(false)));
        }
        boolean restorable = load.source().isReplayable() && load.hasTarget() && !record.fromKept();
        dialect.setDurable(rowsTable(), !restorable).ifPresent(batch::add);
        return batch;
    }

    /** An index pays only if the rows will be read range by range. */
    Batch finish(Batch batch, long rows) {
        if (rows > load.batchRows()) {
            batch.add(fill(dialect.indexRows(load.shards() > 1)));
        }
        dialect.analyze(rowsTable()).ifPresent(batch::add);
        return batch;
    }

    List<BulkColumn> columns() {
        List<BulkColumn> columns = new ArrayList<>();
        columns.add(new BulkColumn("_row", ColumnType.BIGINT, indexesFirst()));
        Stream.of("_file", "_source_line").forEach(name -> columns.add(new BulkColumn(name, ColumnType.BIGINT)));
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

    /** Why its fullest rows might not fit. Text is kept a second time only where it has been trimmed, which is not counted. */
    public Optional<String> rowLimit() {
        List<ColumnType> types = new ArrayList<>(
                columns().subList(0, FIRST_VALUE).stream().map(BulkColumn::type).toList());
        for (Column column : load.columns()) {
            types.add(column.type());
            if (column.type().kind() != ColumnType.Kind.TEXT) {
                types.add(ColumnType.TEXT);
            }
        }
        return dialect.database().types().rowLimit(types);
    }

    private boolean indexesFirst() {
        return dialect.indexesFirst(load.shards() > 1);
    }

    static Sql typed(int column) {
        return Sql.text("value_" + column);
    }

    Sql raw(ColumnType type, int i) {
        return Sql.of(
                "COALESCE({}, {})",
                Sql.text("text_" + i),
                dialect.database().types().stagedText(typed(i), type));
    }

    Sql statement(String name) {
        return fill(SQL.get(name));
    }

    Sql statement(StagingDialect.Template which) {
        return fill(dialect.template(which));
    }

    private Sql fill(Sql template) {
        return template.with("count", dialect.template(StagingDialect.Template.COUNT))
                .with("origin", SQL.get("origin"))
                .with("valid", object(Load.VALID_VIEW))
                .with("kept", object(KEPT))
                .with("kept_index", dialect.database().quote(dialect.database().fold(load.name()) + "_kept_index"))
                .with("rows", object(ROWS))
                .with("rows_name", object(ROWS).render())
                .with("skip", skipTable())
                .with("view", object(RAW))
                .with("schema", dialect.database().quote(schema))
                .with("index", dialect.database().quote(dialect.database().fold(load.name()) + "_rows_index"))
                .with("staging", name());
    }

    private Sql eachColumn(BiFunction<Column, Integer, Sql> piece) {
        return Sql.join(
                ", ",
                IntStream.range(0, load.columns().size())
                        .mapToObj(i -> piece.apply(load.columns().get(i), i))
                        .toList());
    }

    private Sql quote(Column column) {
        return dialect.database().quote(dialect.database().fold(column.name()));
    }

    /** Both parts are plain words, by the rules for their names. */
    private String name() {
        return schema + "." + load.name().toLowerCase(Locale.ROOT);
    }

    private Sql object(String suffix) {
        return dialect.database().quote(schema, dialect.database().fold(load.name()) + suffix);
    }
}
