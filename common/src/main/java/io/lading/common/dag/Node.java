package io.lading.common.dag;

import io.lading.common.definition.Load;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.StepOptions;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A step of the DAG.
 *
 * @param writes the tables that it is declared to write, each as CONNECTION/TABLE
 * @param locks those, and the inferred ones that no other step may write while it runs
 */
public record Node(String name, Work work, StepOptions options, Set<String> writes, Set<String> locks) {
    Node(String name, Work work, StepOptions options, Set<String> writes) {
        this(name, work, options, writes, writes);
    }

    /** What the step does. */
    public sealed interface Work {}

    /** The user's SQL. */
    public record UserSql(SqlStep step) implements Work {}

    /** One of a load's steps. */
    public record LoadPart(Load load, Part part) implements Work {}

    /** A load's steps, in order. */
    public enum Part {
        STAGE,
        VALIDATE,
        LOAD,
        /** Of a load without a target: moves its position, once the steps that read its view are done. */
        ACCEPT;

        public static List<Part> of(boolean loadHasTarget) {
            return loadHasTarget ? List.of(STAGE, VALIDATE, LOAD) : List.of(values());
        }

        public Optional<Part> previous() {
            return Stream.of(values()).filter(part -> part.compareTo(this) < 0).max(Comparator.naturalOrder());
        }

        public String stepName(String load) {
            return name().toLowerCase(Locale.ROOT) + "_" + load;
        }
    }

    /** Whether it is the step that takes a view's rows for read. */
    public boolean accepts() {
        return work instanceof LoadPart part && part.part() == Part.ACCEPT;
    }

    /** The step before it in its load. */
    public Optional<String> earlierPart() {
        return work instanceof LoadPart part
                ? part.part()
                        .previous()
                        .map(previous -> previous.stepName(part.load().name()))
                : Optional.empty();
    }
}
