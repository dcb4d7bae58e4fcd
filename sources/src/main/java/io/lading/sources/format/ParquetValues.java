package io.lading.sources.format;

import static java.util.Objects.requireNonNull;

import io.lading.common.convert.Spelling;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Writes one primitive column's values as text that loses nothing. */
final class ParquetValues extends PrimitiveConverter {
    /** Larger dictionaries would take more memory than they save time. */
    private static final int MOST_KEPT_VALUES = 1024;

    private static final int MOST_DIGITS = 38;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private final PrimitiveType field;
    private final @Nullable LogicalTypeAnnotation meaning;
    private final ColumnType.Kind kind;
    private final Taker taker;
    private @Nullable Dictionary dictionary;
    private SourceRow.@Nullable Value[] kept = new SourceRow.Value[0];

    /** Takes each value that is not NULL. */
    interface Taker {
        void take(SourceRow.Value value);

        /** For text that is not UTF-8. */
        void takeUnreadable();
    }

    /** @param declared settles what the file leaves open: whether bare bytes are text, and whether an INT96 is a moment in UTC */
    ParquetValues(PrimitiveType field, @Nullable ColumnType declared, Taker taker) {
        this.field = field;
        this.meaning = field.getLogicalTypeAnnotation();
        this.taker = taker;
        ColumnType.Kind own = typeOf(field).kind();
        boolean isOpen = declared != null
                && (field.getPrimitiveTypeName() == PrimitiveTypeName.INT96
                        ? declared.kind() == ColumnType.Kind.TIMESTAMPTZ
                        : own == ColumnType.Kind.BINARY
                                && meaning == null
                                && declared.kind() != own
                                && field.getPrimitiveTypeName() == PrimitiveTypeName.BINARY);
        this.kind = !isOpen ? own : own == ColumnType.Kind.BINARY ? ColumnType.Kind.TEXT : ColumnType.Kind.TIMESTAMPTZ;
    }

    /** A nested value is JSON text. */
    static ColumnType typeOf(Type field) {
        if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
            return ColumnType.TEXT;
        }
        return typeOf(field.asPrimitiveType());
    }

    static ColumnType typeOf(PrimitiveType field) {
        LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            return decimal.getPrecision() > MOST_DIGITS
                    ? ColumnType.of(ColumnType.Kind.DECIMAL)
                    : new ColumnType(ColumnType.Kind.DECIMAL, decimal.getPrecision(), decimal.getScale());
        }
        if (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole) {
            int bytes = whole.getBitWidth() / Byte.SIZE * (whole.isSigned() ? 1 : 2);
            return bytes > Long.BYTES
                    ? new ColumnType(ColumnType.Kind.DECIMAL, 20, 0)
                    : ColumnType.integer(Math.max(Short.BYTES, bytes));
        }
        if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
            return new ColumnType(
                    time.isAdjustedToUTC() ? ColumnType.Kind.TIMESTAMPTZ : ColumnType.Kind.TIMESTAMP,
                    0,
                    digits(time.getUnit()));
        }
        if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
            return new ColumnType(ColumnType.Kind.TIME, 0, digits(time.getUnit()));
        }
        if (LogicalTypeAnnotation.dateType().equals(meaning)) {
            return ColumnType.of(ColumnType.Kind.DATE);
        }
        if (LogicalTypeAnnotation.uuidType().equals(meaning)) {
            return ColumnType.of(ColumnType.Kind.UUID);
        }
        if (LogicalTypeAnnotation.float16Type().equals(meaning)) {
            return ColumnType.of(ColumnType.Kind.DOUBLE);
        }
        if (Stream.of(
                        LogicalTypeAnnotation.intervalType(),
                        LogicalTypeAnnotation.stringType(),
                        LogicalTypeAnnotation.enumType(),
                        LogicalTypeAnnotation.jsonType(),
                        LogicalTypeAnnotation.unknownType())
                .anyMatch(text -> text.equals(meaning))) {
            return ColumnType.TEXT;
        }
        return switch (field.getPrimitiveTypeName()) {
            case BOOLEAN -> ColumnType.of(ColumnType.Kind.BOOLEAN);
            case INT32 -> ColumnType.integer(Integer.BYTES);
            case INT64 -> ColumnType.BIGINT;
            case INT96 -> new ColumnType(ColumnType.Kind.TIMESTAMP, 0, ColumnType.FRACTION_DIGITS);
            case FLOAT, DOUBLE -> ColumnType.of(ColumnType.Kind.DOUBLE);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> ColumnType.of(ColumnType.Kind.BINARY);
        };
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary entries) {
        dictionary = entries;
        kept = new SourceRow.Value[entries.getMaxId() < MOST_KEPT_VALUES ? entries.getMaxId() + 1 : 0];
    }

    @Override
    public void addValueFromDictionary(int id) {
        SourceRow.Value value = id < kept.length ? kept[id] : null;
        if (value == null) {
            Dictionary entries = requireNonNull(dictionary);
            value = switch (field.getPrimitiveTypeName()) {
                case BOOLEAN -> typed(String.valueOf(entries.decodeToBoolean(id)));
                case INT32 -> ofInt(entries.decodeToInt(id));
                case INT64 -> ofLong(entries.decodeToLong(id));
                case FLOAT -> typed(Float.toString(entries.decodeToFloat(id)));
                case DOUBLE -> typed(Double.toString(entries.decodeToDouble(id)));
                case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> ofBytes(entries.decodeToBinary(id));
            };
            if (id < kept.length) {
                kept[id] = value;
            }
        }
        handOn(value);
    }

    @Override
    public void addBoolean(boolean value) {
        taker.take(typed(String.valueOf(value)));
    }

    @Override
    public void addInt(int value) {
        taker.take(ofInt(value));
    }

    @Override
    public void addLong(long value) {
        taker.take(ofLong(value));
    }

    @Override
    public void addFloat(float value) {
        taker.take(typed(Float.toString(value)));
    }

    @Override
    public void addDouble(double value) {
        taker.take(typed(Double.toString(value)));
    }

    @Override
    public void addBinary(Binary value) {
        handOn(ofBytes(value));
    }

    private void handOn(SourceRow.@Nullable Value value) {
        if (value == null) {
            taker.takeUnreadable();
        } else {
            taker.take(value);
        }
    }

    private SourceRow.Value ofInt(int value) {
        return ofLong(
                meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole && !whole.isSigned()
                        ? Integer.toUnsignedLong(value)
                        : value);
    }

    private SourceRow.Value ofLong(long value) {
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            return typed(BigDecimal.valueOf(value, decimal.getScale()).toPlainString());
        }
        if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
            return moment(Instant.EPOCH.plus(value, unit(time.getUnit())));
        }
        if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
            Duration since = Duration.of(value, unit(time.getUnit()));
            return typed(
                    since.equals(Duration.ofDays(1))
                            ? "24:00:00"
                            : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(since.toNanos())));
        }
        return typed(
                kind == ColumnType.Kind.DATE
                        ? LocalDate.ofEpochDay(value).toString()
                        : kind == ColumnType.Kind.DECIMAL ? Long.toUnsignedString(value) : Long.toString(value));
    }

    /** Null for text that is not UTF-8. */
    private SourceRow.@Nullable Value ofBytes(Binary value) {
        if (value.length() > 4L * FileContent.LONGEST_ROW_CHARS) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED, "a value of " + field.getName() + " is over the limit of 16 MB");
        }
        ByteBuffer bytes = value.toByteBuffer();
        return switch (kind) {
            case TEXT ->
                meaning instanceof LogicalTypeAnnotation.IntervalLogicalTypeAnnotation
                        ? interval(bytes.order(ByteOrder.LITTLE_ENDIAN))
                        : text(value);
            case DECIMAL ->
                typed(new BigDecimal(
                                new BigInteger(value.getBytes()),
                                ((LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) requireNonNull(meaning))
                                        .getScale())
                        .toPlainString());
            case UUID -> typed(new UUID(bytes.getLong(), bytes.getLong()).toString());
            case DOUBLE ->
                typed(Double.toString(
                        halfFloat(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort())));
            case TIMESTAMP, TIMESTAMPTZ -> {
                // As Spark counts: for far years its microseconds run over, and come round again.
                long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
                yield moment(Instant.EPOCH
                        .plus((bytes.getInt() - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanos / 1000, ChronoUnit.MICROS)
                        .plusNanos(nanos % 1000));
            }
            default -> typed(HexFormat.of().formatHex(value.getBytes()));
        };
    }

    private static SourceRow.@Nullable Value text(Binary value) {
        String text = value.toStringUsingUTF8();
        return text.indexOf('\uFFFD') >= 0 && !Binary.fromString(text).equals(value)
                ? null
                : new SourceRow.Value(text, Spelling.QUOTED);
    }

    /** In ISO 8601, from its months, days and milliseconds. */
    private static SourceRow.Value interval(ByteBuffer bytes) {
        return typed("P" + Integer.toUnsignedString(bytes.getInt()) + "M" + Integer.toUnsignedString(bytes.getInt())
                + "DT"
                + BigDecimal.valueOf(Integer.toUnsignedLong(bytes.getInt()), 3).toPlainString() + "S");
    }

    private SourceRow.Value moment(Instant time) {
        return typed(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(LocalDateTime.ofInstant(time, ZoneOffset.UTC))
                + (kind == ColumnType.Kind.TIMESTAMPTZ ? "+00:00" : ""));
    }

    /** One bit of sign, five of exponent and ten of fraction. */
    private static double halfFloat(short bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(1024.0 + fraction, exponent - 25);
        return bits < 0 ? -size : size;
    }

    private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return ChronoUnit.valueOf(unit.name());
    }

    private static int digits(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> ColumnType.FRACTION_DIGITS;
        };
    }

    private static SourceRow.Value typed(String text) {
        return new SourceRow.Value(text, Spelling.TYPED);
    }
}
