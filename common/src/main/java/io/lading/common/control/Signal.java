package io.lading.common.control;

import io.lading.common.definition.Trigger;
import io.lading.common.definition.Window;
import io.lading.common.text.Sha256;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * News that asks for a run.
 *
 * @param cause {@link #SCHEDULE}, or the name of one of the trigger's causes
 * @param identity equal for a repeat of the same news
 * @param window null to leave it to the pipeline
 */
public record Signal(
        String cause,
        String identity,
        String description,
        @Nullable Window window,
        Map<String, String> parameters,
        Instant occurredAt) {
    public static final String SCHEDULE = "schedule";

    /** What became of it. */
    public enum Status {
        WAITING,
        STARTED,
        MISSED,
        /** A slot that passed while its pipeline was paused. */
        PAUSED
    }

    /** One that is stored and has not started a run. Its identity is the stored key. */
    public record Waiting(long id, Signal signal, Instant receivedAt) {}

    /** Only a message's identity can come back as other news, and its time tells the two apart. */
    String lastingIdentity() {
        return identity + (cause.startsWith(Trigger.Messages.PREFIX) ? occurredAt : "");
    }

    public String key() {
        return Sha256.of(cause + "\n" + identity);
    }
}
