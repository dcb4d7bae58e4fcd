package io.lading.common.database.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.postgresql.util.ByteConverter;

class BinaryNumericTest {
    @Property(seed = "1", tries = 5000)
    void theDriverReadsTheSameNumber(@ForAll long unscaled, @ForAll @IntRange(max = 38) int scale) {
        BigDecimal number = BigDecimal.valueOf(unscaled, scale);
        assertThat((BigDecimal) ByteConverter.numeric(BinaryNumeric.of(number))).isEqualByComparingTo(number);
    }
}
