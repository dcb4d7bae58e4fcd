package io.lading.worker.staging;

import io.lading.common.database.Catalog;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A load's staged rows as a query, with derived and looked-up columns. Its conditions and values speak of it as s. */
public final class IncomingRows {
    private final LoadJob job;
    private final Load load;
    private final Dialect dialect;
    private final Sql derived;
    private final Sql skipTable;
    private final Map<String, ColumnType> types = new HashMap<>();
    private @Nullable List<Dimension> dimensions;

    public IncomingRows(LoadJob job) {
        this.job = job;
        this.load = job.load();
        this.dialect = job.dialect();
        Staging staging = new Staging(job.session(), load);
        this.skipTable = staging.skipTable();
        load.columns().forEach(column -> types.put(column.name(), column.type()));
        Sql rows = staging.typedRows();
        Sql blank = staging.blankRow();
        for (Map.Entry<String, String> derive : load.derive().entrySet()) {
            Sql expression = job.expression(derive.getValue());
            Sql name = name(derive.getKey());
            types.put(
                    derive.getKey(),
                    typeOf(derive.getKey(), Sql.of("SELECT {} AS derived FROM ({}) s", expression, blank)));
            blank = Sql.of("SELECT s.*, {} AS {} FROM ({}) s", expression, name, blank);
            // A rule may have rejected the row just because this cannot be computed for it. Its key is still needed.
            rows = Sql.of(
                    "SELECT s.*, {} AS {} FROM ({}) s",
                    load.target().rowKey().contains(derive.getKey())
                            ? expression
                            : Sql.of("CASE WHEN NOT {} THEN {} END", has(Verdict.REJECTED), expression),
                    name,
                    rows);
        }
        this.derived = rows;
    }

    /** Lookups wait for the load step, since their tables may be loaded in the same run. */
    public Sql all(boolean withLookups) {
        if (!withLookups || load.lookups().isEmpty()) {
            return derived;
        }
        return Sql.of(
                "SELECT s.*, {} FROM ({}) s {}",
                Sql.join(", ", dimensions(), dimension -> dimension.columns(this)),
                derived,
                Sql.join(" ", dimensions(), dimension -> dimension.join(this)));
    }

    /** The rows after one number and through another that are to be loaded. */
    public Sql valid(long after, long through) {
        return matched(isUnjudged(after, through));
    }

    /** The same, where no row has a verdict. */
    public Sql between(long after, long through) {
        return matched(isBetween(after, through));
    }

    /** Those of them that a lookup now misses are not left out. */
    public Sql validWithoutLookups(long after, long through) {
        return Sql.of("SELECT s.* FROM ({}) s WHERE {}", derived, isUnjudged(after, through));
    }

    public Sql valid() {
        return matched(isUnjudged());
    }

    /** The valid rows, whatever a history load has since made of them. */
    public Sql loadable() {
        return matched(Sql.of(
                "NOT EXISTS (SELECT 1 FROM {} k WHERE k._row = s._row AND k.verdict <= {})",
                skipTable,
                Verdict.ALREADY_LOADED.sql()));
    }

    public Sql judged(Verdict verdict, boolean withLookups) {
        return Sql.of("SELECT s.* FROM ({}) s WHERE {}", all(withLookups), has(verdict));
    }

    public Sql isUnjudged() {
        return Sql.of("NOT EXISTS (SELECT 1 FROM {} k WHERE k._row = s._row)", skipTable);
    }

    public Sql has(Verdict verdict) {
        return Sql.of("EXISTS (SELECT 1 FROM {} k WHERE k._row = s._row AND k.verdict = {})", skipTable, verdict.sql());
    }

    public Sql hasValues(List<String> columns) {
        return Sql.join(" AND ", columns, column -> Sql.of("{} IS NOT NULL", value(column)));
    }

    public boolean hasLookupInKey() {
        return load.target().rowKey().stream().anyMatch(load::isLookup);
    }

    public long count(Sql query) {
        return job.session()
                .count(Sql.of("{} FROM ({}) counted", new Staging(job.session(), load).statement("count"), query));
    }

    public List<Dimension> dimensions() {
        if (dimensions == null) {
            dimensions = IntStream.range(0, load.lookups().size())
                    .mapToObj(i -> Dimension.find(job, load.lookups().get(i), i))
                    .toList();
        }
        return dimensions;
    }

    public Sql name(String column) {
        return dialect.quote(dialect.fold(column));
    }

    public Sql value(String column) {
        return Sql.of("s.{}", name(column));
    }

    /** The value as the table's column of the same name, if there is one, would store and compare it. */
    public Sql valueIn(@Nullable Table table, String column) {
        return table == null ? value(column) : dialect.types().as(value(column), table.requireColumn(column));
    }

    /** As it arrived, if it did. */
    public Sql text(String column) {
        return load.column(column)
                .map(declared -> Sql.of("s.{}", Staging.rawName(load.columns().indexOf(declared))))
                .orElseGet(() -> dialect.types().display(value(column), type(column)));
    }

    public ColumnType type(String column) {
        ColumnType type = types.get(column);
        return type != null
                ? type
                : dimensions().stream()
                        .filter(dimension -> dimension.lookup().name().equals(column))
                        .findFirst()
                        .orElseThrow()
                        .type();
    }

    private Sql isUnjudged(long after, long through) {
        return Sql.of("{} AND {}", isBetween(after, through), isUnjudged());
    }

    private static Sql isBetween(long after, long through) {
        return Sql.of("s._row > {} AND s._row <= {}", Sql.number(after), Sql.number(through));
    }

    /** A member that has gone since the check must unbalance the chunk, not become NULL. */
    private Sql matched(Sql condition) {
        List<Sql> conditions = new ArrayList<>(List.of(condition));
        dimensions().stream()
                .filter(Dimension::needsMatch)
                .forEach(dimension -> conditions.add(Sql.of("NOT {}", dimension.missed(this))));
        return Sql.of("SELECT s.* FROM ({}) s WHERE {}", all(true), Sql.join(" AND ", conditions));
    }

    private ColumnType typeOf(String name, Sql query) {
        TableColumn column;
        try {
            column = new Catalog(job.session()).describe(query).get(0);
        } catch (DatabaseException e) {
            throw e.in("derive " + name);
        }
        if (column.type() == null) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP,
                    "derive " + name + " is of the type " + column.typeName()
                            + ", which Lading cannot load. CAST it to one of Lading's types.");
        }
        return column.type();
    }
}
