package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Trigger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as the cluster has it.
 *
 * @param scheduleTurn rises whenever slots are dealt with, so that only one coordinator deals with each
 * @param onTimeThrough its last slot that was not missed
 * @param now the store's clock when this was read
 */
public record Applied(
        Definition definition,
        Path folder,
        long scheduleTurn,
        Instant scheduledThrough,
        Instant onTimeThrough,
        Instant triggeredSince,
        @Nullable Pause pause,
        Instant now) {

    public record Pause(Instant since, String by, String reason) {}

    public Pipeline pipeline() {
        return definition.pipeline();
    }

    public String name() {
        return pipeline().name();
    }

    /** In the pipeline's zone. */
    public LocalDate today() {
        return LocalDate.ofInstant(now, pipeline().zone());
    }

    /** Whether the pipeline's stale_after has passed since then. */
    public boolean isStale(Instant since) {
        return since.plus(pipeline().unattended().staleAfter()).isBefore(now);
    }

    /** A disabled pipeline has no causes. */
    public <C extends Trigger.Cause> List<C> causes(Class<C> kind) {
        return pipeline().enabled() ? pipeline().unattended().trigger().causes(kind) : List.of();
    }

    /** The tables in its trigger that none of the other pipelines writes. */
    public List<Trigger.WrittenTable> unwrittenTables(List<Applied> all) {
        return causes(Trigger.WrittenTable.class).stream()
                .filter(cause -> all.stream()
                        .noneMatch(other -> !other.name().equals(name())
                                && other.definition().dag().writes(cause.table())))
                .toList();
    }
}
