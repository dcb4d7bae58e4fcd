package io.lading.common.definition;

import io.lading.common.error.UsageException;
import java.math.BigDecimal;

/** How many rejected rows a load bears: a number of rows, or a share of those staged. */
public record RejectLimit(BigDecimal amount, boolean percent) {
    public static final RejectLimit DEFAULT = parse("5%");

    public static RejectLimit parse(String written) {
        if (!written.matches("\\d{1,18}|(100|\\d{1,2}(\\.\\d+)?) ?%")) {
            throw new UsageException("'" + written + "' is neither a number of rows nor a share such as 2%");
        }
        return new RejectLimit(new BigDecimal(written.replace("%", "").strip()), written.endsWith("%"));
    }

    public boolean isExceeded(long rejected, long staged) {
        BigDecimal allowed =
                percent ? amount.multiply(BigDecimal.valueOf(staged)).movePointLeft(2) : amount;
        return BigDecimal.valueOf(rejected).compareTo(allowed) > 0;
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (percent ? "%" : "");
    }
}
