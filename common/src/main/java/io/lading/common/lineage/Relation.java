package io.lading.common.lineage;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows with named columns, and the stored columns that each comes from.
 *
 * @param table the stored table that it is, or that a change to it would reach
 * @param open if not null, a table whose columns are unknown, so that any other name is taken to be one of them
 */
record Relation(
        List<Field> fields,
        @Nullable String table,
        @Nullable String open) {
    static final Relation NOTHING = new Relation(List.of(), null, null);

    record Origin(String table, String column) {}

    record Field(String name, Set<Origin> origins) {}

    static Relation stored(String table, List<String> columns) {
        return new Relation(
                columns.stream()
                        .map(column -> new Field(column, Set.of(new Origin(table, column))))
                        .toList(),
                table,
                columns.isEmpty() ? table : null);
    }

    Optional<Set<Origin>> named(String column) {
        return fields.stream()
                .filter(field -> field.name().equals(column))
                .findFirst()
                .map(Field::origins);
    }

    Set<Origin> originsOf(String column) {
        return named(column).orElse(open == null ? Set.of() : Set.of(new Origin(open, column)));
    }

    Relation renamed(List<String> names) {
        return new Relation(
                IntStream.range(0, fields.size())
                        .mapToObj(i -> i < names.size()
                                ? new Field(names.get(i), fields.get(i).origins())
                                : fields.get(i))
                        .toList(),
                table,
                open);
    }

    Relation union(Relation other) {
        return new Relation(
                IntStream.range(0, fields.size())
                        .mapToObj(i -> i >= other.fields.size()
                                ? fields.get(i)
                                : new Field(
                                        fields.get(i).name(),
                                        Stream.concat(
                                                        fields.get(i).origins().stream(),
                                                        other.fields.get(i).origins().stream())
                                                .collect(toSet())))
                        .toList(),
                null,
                null);
    }
}
