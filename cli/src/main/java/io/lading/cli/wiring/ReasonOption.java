package io.lading.cli.wiring;

import io.lading.common.error.UsageException;
import picocli.CommandLine.Option;

/** Why a person steps in. */
public final class ReasonOption {
    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Kept in the audit trail.")
    String reason = "";

    public String text() {
        if (reason.isBlank()) {
            throw new UsageException("--reason needs some words: they are what the next person on call reads.");
        }
        return reason;
    }
}
