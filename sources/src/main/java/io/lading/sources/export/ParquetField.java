package io.lading.sources.export;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** How one column is stored in Parquet. */
record ParquetField(Type type, BiConsumer<RecordConsumer, String> writer) {
    private static final int MOST_LONG_DIGITS = 18;
    private static final int MOST_DIGITS = 38;
    private static final int MICRO_DIGITS = 6;

    static ParquetField of(Column column) {
        ColumnType type = column.type();
        String name = column.name();
        boolean isFine = type.scale() > MICRO_DIGITS;
        LogicalTypeAnnotation.TimeUnit unit =
                isFine ? LogicalTypeAnnotation.TimeUnit.NANOS : LogicalTypeAnnotation.TimeUnit.MICROS;
        return switch (type.kind()) {
            case TEXT -> text(name);
            case BOOLEAN -> of(name, PrimitiveTypeName.BOOLEAN, null, (to, value) -> to.addBoolean(value.equals("1")));
            case INTEGER ->
                type.size() == Long.BYTES
                        ? of(name, PrimitiveTypeName.INT64, null, (to, value) -> to.addLong(Long.parseLong(value)))
                        : of(
                                name,
                                PrimitiveTypeName.INT32,
                                null,
                                (to, value) -> to.addInteger(Integer.parseInt(value)));
            // Parquet has no decimal without a fixed scale.
            case DECIMAL -> type.isBounded() && type.size() <= MOST_DIGITS ? decimal(name, type) : text(name);
            case DOUBLE ->
                of(name, PrimitiveTypeName.DOUBLE, null, (to, value) -> to.addDouble(Double.parseDouble(value)));
            case DATE ->
                of(
                        name,
                        PrimitiveTypeName.INT32,
                        LogicalTypeAnnotation.dateType(),
                        (to, value) -> to.addInteger(
                                Math.toIntExact(LocalDate.parse(value).toEpochDay())));
            case TIME ->
                of(
                        name,
                        PrimitiveTypeName.INT64,
                        LogicalTypeAnnotation.timeType(false, unit),
                        (to, value) -> to.addLong(LocalTime.parse(value).toNanoOfDay() / (isFine ? 1 : 1000)));
            case TIMESTAMP ->
                of(
                        name,
                        PrimitiveTypeName.INT64,
                        LogicalTypeAnnotation.timestampType(false, unit),
                        (to, value) ->
                                to.addLong(count(LocalDateTime.parse(value).toInstant(ZoneOffset.UTC), isFine)));
            case TIMESTAMPTZ ->
                of(
                        name,
                        PrimitiveTypeName.INT64,
                        LogicalTypeAnnotation.timestampType(true, unit),
                        (to, value) ->
                                to.addLong(count(OffsetDateTime.parse(value).toInstant(), isFine)));
            case UUID ->
                new ParquetField(
                        Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                                .length(16)
                                .as(LogicalTypeAnnotation.uuidType())
                                .named(name),
                        (to, value) -> to.addBinary(bytes(value.replace("-", ""))));
            case BINARY -> of(name, PrimitiveTypeName.BINARY, null, (to, value) -> to.addBinary(bytes(value)));
        };
    }

    private static ParquetField of(
            String name,
            PrimitiveTypeName stored,
            @Nullable LogicalTypeAnnotation meaning,
            BiConsumer<RecordConsumer, String> writer) {
        return new ParquetField(Types.optional(stored).as(meaning).named(name), writer);
    }

    private static ParquetField text(String name) {
        return of(
                name,
                PrimitiveTypeName.BINARY,
                LogicalTypeAnnotation.stringType(),
                (to, value) -> to.addBinary(Binary.fromString(value)));
    }

    private static ParquetField decimal(String name, ColumnType type) {
        LogicalTypeAnnotation meaning = LogicalTypeAnnotation.decimalType(type.scale(), type.size());
        Function<String, BigInteger> digits =
                value -> new BigDecimal(value).movePointRight(type.scale()).toBigIntegerExact();
        if (type.size() <= MOST_LONG_DIGITS) {
            return of(
                    name,
                    PrimitiveTypeName.INT64,
                    meaning,
                    (to, value) -> to.addLong(digits.apply(value).longValueExact()));
        }
        // Some readers know a wide decimal only with a fixed length.
        return new ParquetField(
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(16)
                        .as(meaning)
                        .named(name),
                (to, value) -> {
                    BigInteger number = digits.apply(value);
                    to.addBinary(Binary.fromConstantByteArray(ByteBuffer.allocate(16)
                            .putLong(number.shiftRight(Long.SIZE).longValue())
                            .putLong(number.longValue())
                            .array()));
                });
    }

    private static long count(Instant time, boolean inNanos) {
        return Math.addExact(
                Math.multiplyExact(time.getEpochSecond(), inNanos ? 1_000_000_000L : 1_000_000L),
                time.getNano() / (inNanos ? 1 : 1000));
    }

    private static Binary bytes(String hex) {
        return Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
    }
}
