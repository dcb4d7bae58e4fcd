package io.lading.server.api;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.UsageException;
import org.jspecify.annotations.Nullable;

/** Why a person steps in, for the audit trail. */
record Reason(@Nullable String reason) {
    String text() {
        return requireNonNullElse(reason, "");
    }

    static String required(String words) {
        if (words.isBlank()) {
            throw new UsageException("The reason needs some words: they are what the next person on call reads.");
        }
        return words;
    }
}
