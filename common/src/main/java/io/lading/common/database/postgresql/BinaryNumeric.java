package io.lading.common.database.postgresql;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.postgresql.util.ByteConverter;

/** A decimal in PostgreSQL's binary form. The driver's own conversion takes a sixth of the time that staging a file does. */
final class BinaryNumeric {
    private static final int BASE = 10_000;
    private static final int DIGITS_PER_GROUP = 4;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000};
    /** With its last group filled up, it still fits a long. */
    private static final int MOST_DIGITS = 15;

    private static final int HEADER_SHORTS = 4;
    private static final short NEGATIVE = 0x4000;
    private static final int NAN = 0xC000;
    private static final int INFINITY = 0xD000;
    private static final int MINUS_INFINITY = 0xF000;

    private BinaryNumeric() {}

    /** With its length first. The buffer has room for {@link #mostBytes}. */
    static void put(BigDecimal number, ByteBuffer buffer) {
        int scale = number.scale();
        if (scale < 0 || number.precision() > MOST_DIGITS) {
            byte[] bytes = ByteConverter.numeric(number);
            buffer.putInt(bytes.length).put(bytes);
            return;
        }
        int padding = Math.floorMod(-scale, DIGITS_PER_GROUP);
        long digits = Math.abs(number.scaleByPowerOfTen(scale).longValue()) * POWERS_OF_TEN[padding];
        int groups = 0;
        for (long rest = digits; rest > 0; rest /= BASE) {
            groups++;
        }
        int weight = groups - 1 - (scale + padding) / DIGITS_PER_GROUP;
        buffer.putInt((HEADER_SHORTS + groups) * Short.BYTES)
                .putShort((short) groups)
                .putShort((short) weight)
                .putShort(number.signum() < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        int first = buffer.position();
        for (int group = groups - 1; group >= 0; group--, digits /= BASE) {
            buffer.putShort(first + group * Short.BYTES, (short) (digits % BASE));
        }
        buffer.position(first + groups * Short.BYTES);
    }

    /** These have no digits, and are told by their sign. */
    static void putNotFinite(double value, ByteBuffer buffer) {
        int sign = Double.isNaN(value) ? NAN : value > 0 ? INFINITY : MINUS_INFINITY;
        buffer.putInt(HEADER_SHORTS * Short.BYTES)
                .putInt(0)
                .putShort((short) sign)
                .putShort((short) 0);
    }

    /** A digit takes half a byte. */
    static int mostBytes(BigDecimal number) {
        return Integer.BYTES + (HEADER_SHORTS + 2) * Short.BYTES + number.precision() + Math.abs(number.scale());
    }
}
