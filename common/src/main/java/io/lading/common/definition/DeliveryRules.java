package io.lading.common.definition;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a load says of its deliveries, where their names and times leave it open.
 *
 * @param pick null if the load does not say
 * @param order name, arrival or a column; null if the load does not say
 */
public record DeliveryRules(@Nullable Pick pick, @Nullable String order) {
    public static final DeliveryRules UNSAID = new DeliveryRules(null, null);

    private static final String BY_NAME = "name";
    private static final String BY_ARRIVAL = "arrival";

    /** Whether several files are parts of one extract, or each is a whole one. */
    public enum Pick {
        NEWEST,
        ALL
    }

    public boolean goByName() {
        return BY_NAME.equals(order);
    }

    /** Where a column tells which row is the later, so do the files. */
    public boolean goByArrival() {
        return order != null && !goByName();
    }

    public Optional<String> orderColumn() {
        return Optional.ofNullable(order).filter(word -> !word.equals(BY_NAME) && !word.equals(BY_ARRIVAL));
    }
}
