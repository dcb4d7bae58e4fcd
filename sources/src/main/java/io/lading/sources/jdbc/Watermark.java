package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Cursor;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.source.Bounds;
import io.lading.common.source.Position;
import io.lading.common.source.SourceRow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows whose column has passed the stored value. The edge, that is the rows at that value or within the overlap
 * before it, is read again only if its fingerprint has changed: so no tie or late commit is lost, and none is sent for ever.
 */
record Watermark(SourceTable table, TableColumn column, Duration overlap, String kind, ZoneId zone, boolean listsEdge)
        implements Increment {

    Watermark {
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

    @Override
    public Optional<Bounds> fix(@Nullable Position position, List<String> notes) {
        // One row stamped in the future would otherwise hide every change until then.
        Sql inThePast = type().isMoment() ? Sql.of("{} <= {}", value(), constant(clock())) : Sql.text("1 = 1");
        report(Sql.of("{} IS NULL", value()), "Rows not loaded, since their " + column.name() + " is NULL: ", notes);
        report(
                Sql.of("NOT ({})", inThePast),
                "Rows that wait, since their " + column.name() + " is after the source's clock in " + zone + ": ",
                notes);
        String newest = newest(
                position == null
                        ? inThePast
                        : Sql.of("{} AND {} > {}", inThePast, value(), constant(position.reached())));
        if (position == null) {
            return Optional.ofNullable(newest).map(to -> new Bounds(null, false, to, at(to), ""));
        }
        // The new edge first: whatever it holds was then there to change the old one's fingerprint.
        Position next = at(requireNonNullElse(newest, position.reached()));
        boolean edgeChanged =
                !(newest == null ? next : at(position.reached())).fingerprint().equals(position.fingerprint());
        return newest == null && !edgeChanged
                ? Optional.empty()
                : Optional.of(new Bounds(
                        edgeChanged ? edgeStart(position.reached()) : position.reached(),
                        edgeChanged,
                        next.reached(),
                        next,
                        position.fingerprint()));
    }

    @Override
    public Selection select(Bounds bounds) {
        return Selection.of(table.relation(), between(bounds.from(), bounds.includesFrom(), bounds.to()));
    }

    @Override
    public Position parse(String written) {
        if (!type().isMoment()) {
            if (type().kind() != ColumnType.Kind.TEXT
                    && !written.matches(type().kind() == ColumnType.Kind.INTEGER ? "-?\\d+" : "-?\\d+(\\.\\d+)?")) {
                throw new UsageException("'" + written + "' is not a value of " + column.name() + ", which is "
                        + column.typeName() + ".");
            }
            return at(written);
        }
        Instant moment = Window.parseEdge(written, zone);
        if (moment.isAfter(now())) {
            throw new UsageException(
                    "'" + written + "' is after the source's clock, so every change until then would be passed over.");
        }
        return at(spell(moment));
    }

    private Sql between(@Nullable String from, boolean includesFrom, String to) {
        Sql upTo = Sql.of("{} <= {}", value(), constant(to));
        return from == null
                ? upTo
                : Sql.of(includesFrom ? "{} >= {} AND {}" : "{} > {} AND {}", value(), constant(from), upTo);
    }

    private Position at(String reached) {
        Cursor edge = table.session()
                .open(table.select(
                        Sql.join(", ", table.columns(), table::exported),
                        table.relation(),
                        between(edgeStart(reached), true, reached)));
        Cursor.Reading<List<SourceRow.Value>> values = row -> SourceValues.read(row, table.columns());
        EdgeRows rows = new EdgeRows(listsEdge);
        for (List<SourceRow.Value> row = edge.next(values); row != null; row = edge.next(values)) {
            rows.add(row);
        }
        return new Position(kind, reached, rows.fingerprint());
    }

    private @Nullable String newest(Sql condition) {
        List<String> found = new ArrayList<>();
        table.session()
                .execute(
                        table.select(Sql.of("MAX({})", table.exported(column)), table.relation(), condition),
                        result -> {
                            result.next();
                            Optional.ofNullable(SourceValues.text(result, 1, type().kind()))
                                    .ifPresent(found::add);
                        });
        return found.isEmpty() ? null : found.get(0);
    }

    private void report(Sql condition, String words, List<String> notes) {
        long rows = table.count(table.relation(), condition);
        if (rows > 0) {
            notes.add(words + rows + ".");
        }
    }

    /** In whole milliseconds, which every type takes, and rounded up so that a row stamped just now is not held back. */
    private String clock() {
        return spell(now().truncatedTo(ChronoUnit.MILLIS).plusMillis(1));
    }

    private Instant now() {
        return table.session()
                .first(Sql.of("SELECT {now} AS read_at"), row -> row.instant("read_at"))
                .orElseThrow();
    }

    private String spell(Instant moment) {
        ZonedDateTime local = moment.atZone(zone);
        return switch (type().kind()) {
            case DATE -> local.toLocalDate().toString();
            case TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local);
            default -> SourceValues.iso(local.toOffsetDateTime());
        };
    }

    private String edgeStart(String reached) {
        if (overlap.isZero()) {
            return reached;
        }
        return switch (type().kind()) {
            case DATE ->
                LocalDate.parse(reached)
                        .atStartOfDay()
                        .minus(overlap)
                        .toLocalDate()
                        .toString();
            case TIMESTAMP ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        LocalDateTime.parse(reached).minus(overlap));
            default -> SourceValues.iso(OffsetDateTime.parse(reached).minus(overlap));
        };
    }

    private ColumnType type() {
        return requireNonNullElse(column.type(), ColumnType.TEXT);
    }

    private Sql value() {
        return table.value(column);
    }

    private Sql constant(String text) {
        return table.constant(text, column);
    }
}
