package io.lading.common.definition;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column that is taken from a dimension.
 *
 * @param match from the dimension's columns to the load's
 * @param asOf the load's column at whose time a version of a type 2 dimension must be valid
 */
public record Lookup(
        String name,
        TableName table,
        Map<String, String> match,
        String take,
        Missing missing,
        @Nullable String asOf) {
    public static final long UNKNOWN_MEMBER = -1;

    /** What becomes of a row that matches nothing. */
    public enum Missing {
        REJECT,
        UNKNOWN,
        INFER
    }

    /** The load's columns that it depends on. */
    public List<String> inputs() {
        return Stream.concat(match.values().stream(), Stream.ofNullable(asOf))
                .distinct()
                .toList();
    }

    Lookup respelled(UnaryOperator<String> own) {
        Map<String, String> pairs = new LinkedHashMap<>(match);
        pairs.replaceAll((theirs, ours) -> own.apply(ours));
        return new Lookup(name, table, pairs, take, missing, asOf == null ? null : own.apply(asOf));
    }
}
