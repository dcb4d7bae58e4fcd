package io.lading.common.database.postgresql;

import io.lading.common.convert.FarTimes;
import io.lading.common.convert.IsoTimes;
import io.lading.common.database.BulkColumn;
import io.lading.common.definition.ColumnType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows in COPY's binary format, which spares the server from parsing each value a second time. */
final class CopyStream {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    private static final int PACKET_BYTES = 64 * 1024;

    /** With its length, a value of a fixed size takes no more. */
    private static final int LONGEST_FIXED_FIELD = 20;

    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final Instant EPOCH = Instant.parse("2000-01-01T00:00:00Z");

    private final List<BulkColumn> columns;
    private final ColumnType[] types;
    private final BitSet named = new BitSet();
    private ByteBuffer buffer = ByteBuffer.allocate(2 * PACKET_BYTES);

    private CopyStream(List<BulkColumn> columns) {
        this.columns = columns;
        this.types = columns.stream().map(BulkColumn::type).toArray(ColumnType[]::new);
    }

    /**
     * Most of staging's columns are NULL in every row, and a NULL costs the server nearly as much as a value. So a column is
     * left out until a row has a value for it, and then a new COPY begins.
     *
     * @param statement for some of the columns, none of which has a default
     */
    static void send(
            Connection connection,
            Function<List<BulkColumn>, String> statement,
            List<BulkColumn> columns,
            Iterator<@Nullable Object[]> rows)
            throws SQLException {
        CopyStream stream = new CopyStream(columns);
        @Nullable Object @Nullable [] first = rows.hasNext() ? rows.next() : null;
        while (first != null) {
            List<BulkColumn> named = stream.nameColumnsOf(first);
            CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement.apply(named));
            try {
                first = stream.write(first, rows, copy);
                copy.endCopy();
            } catch (RuntimeException e) {
                copy.cancelCopy();
                throw e;
            }
        }
    }

    private List<BulkColumn> nameColumnsOf(@Nullable Object[] row) {
        IntStream.range(0, row.length).filter(i -> row[i] != null).forEach(named::set);
        return named.stream().mapToObj(columns::get).toList();
    }

    /** Returns the row that needs more columns, or null at the end. */
    private @Nullable Object @Nullable [] write(
            @Nullable Object[] first, Iterator<@Nullable Object[]> rest, CopyIn copy) throws SQLException {
        int[] sent = named.stream().toArray();
        int[] leftOut =
                IntStream.range(0, types.length).filter(i -> !named.get(i)).toArray();
        // No flags, and no extension of the header.
        buffer.put(SIGNATURE).putInt(0).putInt(0);
        @Nullable Object @Nullable [] row = first;
        for (; row != null && areNull(row, leftOut); row = rest.hasNext() ? rest.next() : null) {
            room(0).putShort((short) sent.length);
            for (int place : sent) {
                put(row[place], types[place]);
            }
            if (buffer.position() >= PACKET_BYTES) {
                flush(copy);
            }
        }
        room(0).putShort((short) -1);
        flush(copy);
        return row;
    }

    private static boolean areNull(@Nullable Object[] row, int[] places) {
        for (int place : places) {
            if (row[place] != null) {
                return false;
            }
        }
        return true;
    }

    private void flush(CopyIn copy) throws SQLException {
        copy.writeToCopy(buffer.array(), 0, buffer.position());
        buffer.clear();
    }

    private void put(@Nullable Object value, ColumnType type) {
        room(0);
        if (value == null) {
            buffer.putInt(-1);
            return;
        }
        switch (type.kind()) {
            case TEXT -> putBytes(((String) value).getBytes(StandardCharsets.UTF_8));
            case BINARY -> putBytes((byte[]) value);
            case INTEGER -> putInteger((Long) value, type.size());
            case DECIMAL -> putDecimal(value);
            case DOUBLE -> buffer.putInt(Double.BYTES).putDouble((Double) value);
            case BOOLEAN -> buffer.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
            case DATE -> putInteger(dayOf((String) value), Integer.BYTES);
            case TIME -> putInteger(microOfDay((String) value), Long.BYTES);
            case TIMESTAMP, TIMESTAMPTZ -> putInteger(microOf((String) value), Long.BYTES);
            case UUID -> putBytes(HexFormat.of().parseHex(((String) value).replace("-", "")));
        }
    }

    private void putBytes(byte[] bytes) {
        room(bytes.length).putInt(bytes.length).put(bytes);
    }

    private void putInteger(long number, int bytes) {
        if (bytes <= Short.BYTES) {
            buffer.putInt(Short.BYTES).putShort((short) number);
        } else if (bytes == Integer.BYTES) {
            buffer.putInt(Integer.BYTES).putInt((int) number);
        } else {
            buffer.putInt(Long.BYTES).putLong(number);
        }
    }

    private void putDecimal(Object value) {
        if (value instanceof BigDecimal number) {
            BinaryNumeric.put(number, room(BinaryNumeric.mostBytes(number)));
        } else {
            BinaryNumeric.putNotFinite((Double) value, buffer);
        }
    }

    private static long microOfDay(String iso) {
        return iso.equals(FarTimes.END_OF_DAY)
                ? TimeUnit.DAYS.toMicros(1)
                : LocalTime.parse(iso).getLong(ChronoField.MICRO_OF_DAY);
    }

    private static long microOf(String iso) {
        if (iso.endsWith(FarTimes.INFINITY)) {
            return iso.equals(FarTimes.INFINITY) ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        Instant moment = IsoTimes.instant(iso);
        return TimeUnit.SECONDS.toMicros(moment.getEpochSecond() - EPOCH.getEpochSecond())
                + moment.getLong(ChronoField.MICRO_OF_SECOND);
    }

    private static long dayOf(String iso) {
        if (iso.endsWith(FarTimes.INFINITY)) {
            return iso.equals(FarTimes.INFINITY) ? Integer.MAX_VALUE : Integer.MIN_VALUE;
        }
        if (!Character.isDigit(iso.charAt(0))) {
            return LocalDate.parse(iso).toEpochDay() - EPOCH_DAY;
        }
        // LocalDate.parse takes several times as long.
        return LocalDate.of(100 * twoDigits(iso, 0) + twoDigits(iso, 2), twoDigits(iso, 5), twoDigits(iso, 8))
                        .toEpochDay()
                - EPOCH_DAY;
    }

    private static int twoDigits(String text, int at) {
        return 10 * (text.charAt(at) - '0') + text.charAt(at + 1) - '0';
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes + LONGEST_FIXED_FIELD) {
            buffer = ByteBuffer.allocate(buffer.position() + bytes + PACKET_BYTES)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
