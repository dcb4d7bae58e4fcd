package io.lading.common.definition;

import io.lading.common.error.UsageException;
import java.math.BigDecimal;

/** How many rejected or deleted rows a load bears: a number of rows, or a share. */
public record RowLimit(BigDecimal amount, boolean percent) {

    public static RowLimit parse(String written) {
        if (!written.matches("\\d{1,18}|(100|\\d{1,2}(\\.\\d+)?) ?%")) {
            throw new UsageException("'" + written + "' is neither a number of rows nor a share such as 2%");
        }
        return new RowLimit(new BigDecimal(written.replace("%", "").strip()), written.endsWith("%"));
    }

    public boolean isExceeded(long rows, long outOf) {
        BigDecimal allowed =
                percent ? amount.multiply(BigDecimal.valueOf(outOf)).movePointLeft(2) : amount;
        return BigDecimal.valueOf(rows).compareTo(allowed) > 0;
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (percent ? "%" : "");
    }
}
