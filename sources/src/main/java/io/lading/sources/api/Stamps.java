package io.lading.sources.api;

import static java.util.Objects.requireNonNull;

import io.lading.common.convert.Capacity;
import io.lading.common.convert.Spelling;
import io.lading.common.convert.ValueConverter;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.source.SourceContext;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares an API's watermarks, which stay spelled as it wrote them so that it understands them again. */
final class Stamps {
    private final Column column;
    private final ValueConverter converter;
    private final ZoneId zone;
    private final Duration overlap;

    Stamps(SourceContext context, ApiSource source) {
        this.column = source.watermarkAmong(context.load().columns()).orElseThrow();
        this.zone = context.parameters().zone();
        this.overlap = requireNonNull(source.watermark()).overlap();
        // With all its digits and its offset, whatever the target keeps of them.
        ColumnType exact = column.type().isNumeric()
                ? ColumnType.of(ColumnType.Kind.DECIMAL)
                : column.type().kind() == ColumnType.Kind.DATE
                        ? column.type()
                        : new ColumnType(ColumnType.Kind.TIMESTAMPTZ, 0, ColumnType.FRACTION_DIGITS);
        this.converter = new ValueConverter(
                context.load(),
                new Column(
                        column.name(),
                        exact,
                        false,
                        column.header(),
                        0,
                        column.format(),
                        '.',
                        null,
                        true,
                        true,
                        false,
                        column.sensitive()),
                zone,
                Capacity.WIDEST);
    }

    Column column() {
        return column;
    }

    /** A number as itself, and a time in seconds. A day counts as its end. Empty if it is neither. */
    Optional<BigDecimal> rank(@Nullable String text) {
        Object value = text == null ? null : converter.convert(text, Spelling.PLAIN);
        if (value instanceof String iso) {
            return Optional.of(seconds(
                    column.type().kind() == ColumnType.Kind.DATE
                            ? LocalDate.parse(iso)
                                    .plusDays(1)
                                    .atStartOfDay(zone)
                                    .toInstant()
                            : OffsetDateTime.parse(iso).toInstant()));
        }
        return value instanceof BigDecimal number ? Optional.of(number) : Optional.empty();
    }

    /** A row that changes during a reading may lie on a page that has been read, so no later time than its start can be the position. */
    boolean isSettled(BigDecimal rank, Instant started) {
        return column.type().isNumeric() || rank.compareTo(seconds(started.minus(overlap))) < 0;
    }

    private static BigDecimal seconds(Instant time) {
        return BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    }
}
