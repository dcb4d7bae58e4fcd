package io.lading.common.control;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers changes to steps, so that all the steps that move alike take one statement. */
final class StepMoves {
    private final Sql statement;
    private final Map<Step, Change.SetStep> moves = new LinkedHashMap<>();

    private record Step(long batchId, String name) {}

    /** @param dependsOn null if it stays */
    private record Move(
            long batchId,
            int attempt,
            StepStatus status,
            @Nullable String dependsOn,
            int nextAttempt,
            int failures,
            int losses,
            @Nullable Instant notBefore,
            @Nullable String message) {
        static Move of(Change.SetStep set) {
            StepState after = set.after();
            return new Move(
                    set.batchId(),
                    set.before().attempt(),
                    after.status(),
                    after.dependsOn().equals(set.before().dependsOn()) ? null : after.dependsOn(),
                    after.attempt(),
                    after.failures(),
                    after.losses(),
                    after.notBefore(),
                    after.message());
        }
    }

    StepMoves(Sql statement) {
        this.statement = statement;
    }

    /** A step that moves twice goes straight to where it ends. */
    void add(Change.SetStep set) {
        moves.merge(
                new Step(set.batchId(), set.after().name()),
                set,
                (first, second) -> new Change.SetStep(set.batchId(), first.before(), second.after()));
    }

    void flushInto(Batch batch) {
        moves.values().stream()
                .collect(Collectors.groupingBy(
                        Move::of,
                        LinkedHashMap::new,
                        Collectors.mapping(set -> set.after().name(), Collectors.toList())))
                .forEach((move, names) -> batch.guard("step", names.size(), fill(move, names)));
        moves.clear();
    }

    private Sql fill(Move move, List<String> names) {
        return statement
                .with("batch_id", move.batchId())
                .with("attempt", move.attempt())
                .with("status", move.status())
                .with("depends_on", move.dependsOn() == null ? Sql.text("depends_on") : move.dependsOn())
                .with("next_attempt", move.nextAttempt())
                .with("failures", move.failures())
                .with("losses", move.losses())
                .with("not_before", move.notBefore())
                .with("message", move.message())
                .with("names", Sql.join(", ", names, Sql::value));
    }
}
