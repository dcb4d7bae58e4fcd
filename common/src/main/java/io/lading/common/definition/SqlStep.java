package io.lading.common.definition;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A step that runs the user's own SQL. */
public record SqlStep(
        String name,
        Action action,
        boolean transactional,
        boolean retryWhenLost,
        List<TableName> writes,
        StepOptions options) {
    /** What it runs. */
    public sealed interface Action {}

    /** Inline SQL or a file, by dialect; a dialect that has none is absent. */
    public record Script(String label, Map<String, String> textByDialect) implements Action {}

    /** A call. An argument is a constant, or :NAME for one of the run's values; empty is NULL. */
    public record Procedure(TableName name, Map<String, Optional<String>> arguments) implements Action {}
}
