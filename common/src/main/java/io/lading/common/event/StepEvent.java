package io.lading.common.event;

import io.lading.common.control.AttemptKey;
import io.lading.common.text.Json;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * News of attempts: that they may start, or that they have ended, by its topic. What it says is checked against the control
 * store, so it may be lost, repeated or late.
 *
 * @param store the control store's id, since several may share a broker
 * @param attempts if they may start, the most urgent first
 */
public record StepEvent(int version, String store, List<AttemptKey> attempts) {
    public static final int VERSION = 1;

    public static StepEvent of(String store, List<AttemptKey> attempts) {
        return new StepEvent(VERSION, store, attempts);
    }

    /** Empty for anything but an event of this store. */
    public static List<AttemptKey> read(@Nullable String json, String store) {
        try {
            StepEvent event = json == null ? null : Json.read(json, StepEvent.class);
            return event != null && store.equals(event.store()) && event.attempts() != null
                    ? event.attempts().stream()
                            .filter(key -> key != null && key.step() != null)
                            .toList()
                    : List.of();
        } catch (UncheckedIOException e) {
            LoggerFactory.getLogger(StepEvent.class).warn("Passed over a message that is not a Lading event");
            return List.of();
        }
    }
}
