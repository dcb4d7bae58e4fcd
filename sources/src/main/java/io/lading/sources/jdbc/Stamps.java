package io.lading.sources.jdbc;

import static io.lading.sources.jdbc.WatermarkState.BEGINNING;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.IsoTimes;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A watermark's column, and its values as text. */
record Stamps(SourceTable table, TableColumn column, Duration overlap, ZoneId zone) {

    private static final Pattern YEAR_NOT_FIRST = Pattern.compile(
            "\\d\\d?[-./ ](\\d\\d?|\\p{L}{3,})[-./ ]\\d{4}|\\d\\d?[./]\\d\\d?[./]\\d\\d\\b|\\p{L}{3,},? +\\d\\d?\\b.*\\d{4}");

    Stamps {
        ColumnType type = column.type();
        if (type == null
                || !(type.canHoldWindow()
                        || type.kind() == ColumnType.Kind.DECIMAL
                        || type.kind() == ColumnType.Kind.TEXT)) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "The watermark " + column.name() + " is " + column.typeName()
                            + ". Use a date, a timestamp, an exact number or a rowversion.");
        }
        if (!overlap.isZero() && !type.isMoment()) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "'overlap' needs a watermark that is a date or a timestamp, and " + column.name() + " is "
                            + column.typeName() + ".");
        }
    }

    @Nullable
    String newest(Sql condition) {
        String newest = first(table.select(extreme("MAX"), table.relation(), condition));
        if (newest != null && type().kind() == ColumnType.Kind.TEXT && !sortsAsItRises(newest.strip())) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "The watermark " + column.name()
                            + " is text that does not sort as it rises, such as a date whose year is not first, or numbers of several lengths. Rows would be missed. Convert it in a 'query', or read the table whole.");
        }
        return newest;
    }

    /** As text, 9 comes after 10. */
    private boolean sortsAsItRises(String newest) {
        String asLong = "_".repeat(newest.length());
        return !YEAR_NOT_FIRST.matcher(newest).lookingAt()
                && (!newest.matches("\\d+")
                        || count(Sql.of(
                                        "{} LIKE {} AND {} NOT LIKE {}",
                                        value(),
                                        asLong + "_%",
                                        value(),
                                        asLong + " %"))
                                == 0);
    }

    @Nullable
    String lowest() {
        return first(table.select(extreme("MIN"), table.relation(), Sql.text("1 = 1")));
    }

    /** In whole milliseconds, which every type takes, and rounded up so that a row stamped just now is not held back. */
    String clock() {
        return spell(now().truncatedTo(ChronoUnit.MILLIS).plusMillis(1));
    }

    Instant now() {
        return table.dialect().now(table.session());
    }

    String spell(Instant moment) {
        ZonedDateTime local = moment.atZone(zone);
        return switch (type().kind()) {
            case DATE -> local.toLocalDate().toString();
            case TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local);
            default -> IsoTimes.write(local.toOffsetDateTime());
        };
    }

    ColumnType type() {
        return requireNonNullElse(column.type(), ColumnType.TEXT);
    }

    Sql value() {
        return table.value(column);
    }

    Sql isMissing() {
        return table.isMissing(column);
    }

    Sql constant(String text) {
        return table.constant(text, column);
    }

    /** As a person has written it. */
    String parse(String written) {
        if (!type().isMoment()) {
            if (type().kind() != ColumnType.Kind.TEXT
                    && !written.matches(type().kind() == ColumnType.Kind.INTEGER ? "-?\\d+" : "-?\\d+(\\.\\d+)?")) {
                throw new UsageException("'" + written + "' is not a value of " + column.name() + ", which is "
                        + column.typeName() + ".");
            }
            return written;
        }
        Instant moment = Window.parseEdge(written, zone);
        if (moment.isAfter(now())) {
            throw new UsageException(
                    "'" + written + "' is after the source's clock, so every change until then would be passed over.");
        }
        return spell(moment);
    }

    /** Either may be {@link WatermarkState#BEGINNING}. */
    Sql between(String from, boolean includesFrom, String to) {
        if (to.equals(BEGINNING)) {
            return Sql.text("1 = 0");
        }
        Sql upTo = Sql.of("{} <= {}", value(), constant(to));
        return from.equals(BEGINNING)
                ? upTo
                : Sql.of(includesFrom ? "{} >= {} AND {}" : "{} > {} AND {}", value(), constant(from), upTo);
    }

    long count(Sql condition) {
        return table.count(table.relation(), condition);
    }

    /** The least of the stamps of the newest rows that meet a condition, such that no more than so many rows have it or a later one. */
    Optional<String> startOfNewest(Sql condition, int most) {
        Sql numbered = Sql.of(
                "(SELECT {}, COUNT(*) OVER (ORDER BY {} DESC) AS lading_rows FROM {} src WHERE {})",
                value(),
                value(),
                table.relation(),
                condition);
        return Optional.ofNullable(
                first(table.select(extreme("MIN"), numbered, Sql.of("src.lading_rows <= {}", Sql.number(most)))));
    }

    /** The least stamp that a row may get after one has had this. When the clocks go back, an hour of local times comes twice. */
    String leastAfter(String stamp) {
        ZoneOffsetTransition change = type().kind() == ColumnType.Kind.TIMESTAMP && !stamp.equals(BEGINNING)
                ? zone.getRules().getTransition(LocalDateTime.parse(stamp))
                : null;
        return minus(
                change != null && change.isOverlap()
                        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(change.getDateTimeAfter())
                        : stamp,
                overlap);
    }

    /** Only for a time. */
    String minus(String stamp, Duration span) {
        if (span.isZero() || stamp.equals(BEGINNING)) {
            return stamp;
        }
        return switch (type().kind()) {
            case DATE ->
                LocalDate.parse(stamp).atStartOfDay().minus(span).toLocalDate().toString();
            case TIMESTAMP ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        LocalDateTime.parse(stamp).minus(span));
            default -> IsoTimes.write(OffsetDateTime.parse(stamp).minus(span));
        };
    }

    /** Whether a row that is alone at its watermark is known by it. A day is too coarse for that. */
    static boolean canStandForRows(TableColumn column) {
        return column.type() != null && column.type().kind() != ColumnType.Kind.DATE;
    }

    /** Of the rows that a query selects, whether no other has its watermark. */
    Sql isAlone() {
        return Sql.of("COUNT(*) OVER (PARTITION BY {}) = 1", value());
    }

    /** @param notesLoneRows whether rows that are alone at their watermark are listed with it */
    String fingerprint(Sql condition, List<TableColumn> columns, boolean notesLoneRows, EdgeRows.Builder rows) {
        Sql lone = notesLoneRows ? Sql.of("CASE WHEN {} THEN 1 ELSE 0 END", isAlone()) : Sql.text("0");
        table.session().stream(
                table.select(
                        Sql.of("{}, {}", Sql.join(", ", columns, table::exported), lone), table.relation(), condition),
                row -> Map.entry(table.read(row, columns), row.getInt(columns.size() + 1) == 1),
                row -> rows.add(
                        EdgeRows.hash(row.getKey()),
                        row.getValue()
                                ? row.getKey().get(columns.indexOf(column)).text()
                                : null));
        return rows.fingerprint();
    }

    /** The count of some rows and the sum of their hashes, which the source works out. Empty if it cannot. */
    Optional<String> sum(Sql condition, List<TableColumn> columns) {
        Map<TableColumn, Sql> values = new LinkedHashMap<>();
        columns.forEach(each -> values.put(each, table.exported(each)));
        return table.dialect().rowHash(table.session().dialect(), values).flatMap(hash -> table.session()
                .first(
                        table.select(
                                Sql.of(
                                        "{}, COALESCE(SUM(CAST({} AS decimal(38, 0))), 0) AS total",
                                        table.dialect().count(),
                                        hash),
                                table.relation(),
                                condition),
                        row -> row.count("n") + ":" + row.text("total")));
    }

    /** As the source orders them. */
    boolean isNoLater(String one, String other) {
        return switch (type().kind()) {
            case INTEGER, DECIMAL -> new BigDecimal(one).compareTo(new BigDecimal(other)) <= 0;
            case DATE -> !LocalDate.parse(one).isAfter(LocalDate.parse(other));
            case TIMESTAMP -> !LocalDateTime.parse(one).isAfter(LocalDateTime.parse(other));
            case TIMESTAMPTZ -> !OffsetDateTime.parse(one).isAfter(OffsetDateTime.parse(other));
            default -> one.equals(other) || count(between(other, false, one)) == 0;
        };
    }

    private Sql extreme(String function) {
        return table.dialect().exported(Sql.of("{}({})", Sql.text(function), value()), column);
    }

    private @Nullable String first(Sql aggregate) {
        List<String> found = new ArrayList<>();
        table.session().execute(aggregate, result -> {
            result.next();
            Optional.ofNullable(table.dialect().text(result, 1, column)).ifPresent(found::add);
        });
        return found.isEmpty() ? null : found.get(0);
    }
}
