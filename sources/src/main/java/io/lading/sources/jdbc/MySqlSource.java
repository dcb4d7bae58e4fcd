package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. Times come as the server's own text, so that no driver moves them by a zone or refuses a zero date. */
final class MySqlSource implements SourceDialect {
    private static final Pattern ZERO_DATE = Pattern.compile("0000-00-00[ 0:.]*");

    /** The server makes its list of transactions anew only if nobody has read it for a tenth of a second. */
    private static final int LEAST_PAUSE_MILLIS = 110;

    private static final int MOST_LOOKS = 8;

    @Override
    public Sql exported(Sql value, TableColumn column) {
        ColumnType type = column.type();
        // A FLOAT would be sent with six digits.
        return Sql.of(
                type == null || type.isTemporal()
                        ? "CAST({} AS CHAR)"
                        : isFloat(column)
                                ? "({} + 0E0)"
                                : column.typeName().equals("BIT") ? "CAST({} AS UNSIGNED)" : "{}",
                value);
    }

    @Override
    public @Nullable String text(ResultSet row, int index, TableColumn column) throws SQLException {
        ColumnType type = requireNonNullElse(column.type(), ColumnType.TEXT);
        if (type.kind() == ColumnType.Kind.BINARY) {
            return SourceValues.text(row, index, type.kind());
        }
        String text = row.getString(index);
        if (text == null || !type.isTemporal()) {
            return text != null && isFloat(column) ? String.valueOf((float) Double.parseDouble(text)) : text;
        }
        if (ZERO_DATE.matcher(text).matches()) {
            return null;
        }
        String iso = text.replace(' ', 'T').replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1");
        return type.kind() == ColumnType.Kind.TIMESTAMPTZ ? iso + "+00:00" : iso;
    }

    @Override
    public Sql isMissing(Sql value, TableColumn column) {
        return column.type() != null && column.type().isMoment()
                ? Sql.of("({} IS NULL OR {} < '0001-01-01')", value, value)
                : SourceDialect.super.isMissing(value, column);
    }

    /** An ENUM, which drivers call CHAR, sorts by its place in the list, and compares as text. */
    @Override
    public Sql sorted(Sql value, TableColumn column) {
        return column.typeName().matches("CHAR|ENUM|SET") ? Sql.of("CONCAT({})", value) : value;
    }

    @Override
    public Optional<Sql> rowHash(Dialect dialect, Map<TableColumn, Sql> values) {
        return Optional.of(Sql.of(
                "CONV(LEFT(SHA2(CONCAT_WS('|', {}), 256), 15), 16, 10)",
                Sql.join(", ", values.values(), value -> Sql.of("COALESCE(SHA2({}, 256), '')", value))));
    }

    @Override
    public boolean isReplica(Session session, Function<String, Sql> statements) {
        return session.count(statements.apply("is-replica")) == 1;
    }

    /** A list is new if it shows this very query at work. */
    @Override
    public Optional<List<OpenTransaction>> openTransactions(Session session, Function<String, Sql> statements) {
        session.execute(statements.apply("begin"));
        try {
            for (int look = 0; look < MOST_LOOKS; look++) {
                List<Map.Entry<OpenTransaction, Boolean>> listed = session.query(
                        statements
                                .apply("open")
                                .with(
                                        "mark",
                                        Sql.number(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE))),
                        row -> Map.entry(
                                new OpenTransaction(row.text("id"), row.text("owner")), row.flag("is_this_query")));
                if (listed.stream().anyMatch(Map.Entry::getValue)) {
                    return Optional.of(listed.stream()
                            .filter(each -> !each.getValue())
                            .map(Map.Entry::getKey)
                            .toList());
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        ThreadLocalRandom.current().nextLong(LEAST_PAUSE_MILLIS, LEAST_PAUSE_MILLIS * (look + 2L))));
            }
            return Optional.empty();
        } finally {
            session.rollBack();
        }
    }

    private static boolean isFloat(TableColumn column) {
        return column.typeName().startsWith("FLOAT");
    }
}
