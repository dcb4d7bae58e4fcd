package io.lading.common.event;

import io.lading.common.control.AttemptKey;
import io.lading.common.text.Json;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * News of an attempt: that it may start, or that it has ended, by its topic. What it says is checked against the control
 * store, so it may be lost, repeated or late.
 *
 * @param store the control store's id, since several may share a broker
 */
public record StepEvent(int version, String store, long batchId, String step, int attempt) {
    public static final int VERSION = 1;

    public static StepEvent of(String store, AttemptKey key) {
        return new StepEvent(VERSION, store, key.batchId(), key.step(), key.attempt());
    }

    /** Empty for anything but an event of this store. */
    public static Optional<AttemptKey> read(@Nullable String json, String store) {
        try {
            StepEvent event = json == null ? null : Json.read(json, StepEvent.class);
            return event != null && store.equals(event.store()) && event.step() != null
                    ? Optional.of(new AttemptKey(event.batchId(), event.step(), event.attempt()))
                    : Optional.empty();
        } catch (UncheckedIOException e) {
            LoggerFactory.getLogger(StepEvent.class).warn("Passed over a message that is not a Lading event");
            return Optional.empty();
        }
    }
}
