package io.lading.engine.months;

import java.util.List;

/**
 * A reason that the model sees for a run to stop.
 *
 * @param words of the message that names it
 * @param isCertain true if a run that completes is wrong
 * @param remedy what the message tells the operator to do
 * @param then how it says to go on
 */
record Doubt(String name, List<String> words, boolean isCertain, Runnable remedy, Next then) {
    enum Next {
        RESUME,
        NEW_RUN,
        FORCED_RUN
    }

    boolean isNamedIn(String message) {
        return words.stream().allMatch(message::contains);
    }
}
