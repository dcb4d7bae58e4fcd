package io.lading.worker.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the worker saw of all of a load's rows as it staged them, so that validation need not look again.
 *
 * @param faultless no row is malformed, and every value could be converted
 * @param distinctColumn one in which no value is repeated
 */
public record Findings(boolean faultless, @Nullable String distinctColumn) {
    public static final Findings NONE = new Findings(false, null);

    public boolean ruleOutRepeatsOf(List<String> key) {
        return distinctColumn != null && key.contains(distinctColumn);
    }
}
