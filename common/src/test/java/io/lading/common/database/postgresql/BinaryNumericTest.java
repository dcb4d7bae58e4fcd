package io.lading.common.database.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.postgresql.util.ByteConverter;

class BinaryNumericTest {
    /** Past it, the driver converts. */
    private static final long LARGEST = 999_999_999_999_999L;

    @Property(seed = "1", tries = 5000)
    void theDriverReadsTheSameNumber(
            @ForAll @LongRange(min = -2 * LARGEST, max = 2 * LARGEST) long unscaled,
            @ForAll @IntRange(max = 38) int scale) {
        BigDecimal number = BigDecimal.valueOf(unscaled, scale);
        ByteBuffer buffer = ByteBuffer.allocate(BinaryNumeric.mostBytes(number));

        BinaryNumeric.put(number, buffer);

        assertThat(buffer.getInt(0)).isEqualTo(buffer.position() - Integer.BYTES);
        assertThat((BigDecimal) ByteConverter.numeric(buffer.array(), Integer.BYTES, buffer.getInt(0)))
                .isEqualTo(number);
    }
}
