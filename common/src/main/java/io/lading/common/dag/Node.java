package io.lading.common.dag;

import io.lading.common.definition.Load;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.StepOptions;
import java.util.Locale;
import java.util.Set;

/**
 * A step of the DAG.
 *
 * @param writes the tables that it writes, each as CONNECTION/TABLE
 */
public record Node(String name, Work work, StepOptions options, Set<String> writes) {
    /** What the step does. */
    public sealed interface Work {}

    /** The user's SQL. */
    public record UserSql(SqlStep step) implements Work {}

    /** A third of a load. */
    public record LoadPart(Load load, Part part) implements Work {}

    /** A load's steps, in order. */
    public enum Part {
        STAGE,
        VALIDATE,
        LOAD;

        public String stepName(String load) {
            return name().toLowerCase(Locale.ROOT) + "_" + load;
        }
    }
}
