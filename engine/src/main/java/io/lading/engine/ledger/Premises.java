package io.lading.engine.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a load took for granted when it chose its input.
 *
 * @param basis its rows are the right ones only while this stays the same; null if the release that staged them kept none
 */
public record Premises(@Nullable String basis, @Nullable Doubt doubt) {
    /**
     * Parts whose place in the order is open. The load goes on only if that changes no row.
     *
     * @param parts their names
     * @param ofLoadedRows whether rows in the target may be later than theirs, and not just those of the load's other parts
     */
    public record Doubt(String message, List<String> parts, boolean ofLoadedRows) {}

    public boolean holdWith(String basisNow) {
        return basis == null || basis.equals(basisNow);
    }
}
