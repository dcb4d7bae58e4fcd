package io.lading.worker.validate;

import io.lading.common.database.Dialect;
import io.lading.common.database.PartitionSwitch;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Findings;
import io.lading.worker.ledger.LoadJob;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** A run's window as two values of one column's type. A day lies in the window if its midnight does. */
public record WindowBounds(String from, String to, Sql type) {
    public static WindowBounds of(LoadJob job, Dialect dialect, String column, @Nullable ColumnType type) {
        if (type == null || !type.canHoldWindow()) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP,
                    "The window's column '" + column + "' must be a date, a timestamp or a yyyymmdd integer.");
        }
        return new WindowBounds(
                edge(job.window().start(), job.zone(), type),
                edge(job.window().end(), job.zone(), type),
                dialect.types().columnType(type));
    }

    public Sql contain(Sql value) {
        return Sql.of("({} >= {} AND {} < {})", value, typed(from), value, typed(to));
    }

    /** A query that has a row if they do. */
    Sql ifTheyContain(Findings.Span span) {
        return Sql.of("SELECT 1 AS one WHERE {} AND {}", contain(typed(span.least())), contain(typed(span.greatest())));
    }

    public PartitionSwitch.Range of(TableColumn column) {
        return new PartitionSwitch.Range(column, typed(from), typed(to));
    }

    @Override
    public String toString() {
        return "from " + from + " up to " + to;
    }

    /** Lading's own digits, written out so that the optimizer can choose partitions by them. */
    private Sql typed(String digits) {
        return Sql.of("CAST({} AS {})", Sql.text("'" + digits + "'"), type);
    }

    private static String edge(Instant edge, ZoneId zone, ColumnType type) {
        LocalDate day = edge.atZone(zone).toLocalDate();
        LocalDate firstWholeDay = day.atStartOfDay(zone).toInstant().equals(edge) ? day : day.plusDays(1);
        return switch (type.kind()) {
            case INTEGER -> DateTimeFormatter.BASIC_ISO_DATE.format(firstWholeDay);
            case DATE -> firstWholeDay.toString();
            case TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(edge.atZone(zone));
            default -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(edge.atZone(ZoneOffset.UTC)) + "+00:00";
        };
    }
}
