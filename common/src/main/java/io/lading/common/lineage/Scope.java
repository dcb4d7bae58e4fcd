package io.lading.common.lineage;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one query can see: its own tables, its common table expressions, and those of the queries around it. */
final class Scope {
    private final @Nullable Scope outer;
    private final Map<String, Relation> tables = new LinkedHashMap<>();
    private final Map<String, Relation> expressions = new HashMap<>();

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    void add(String alias, Relation relation) {
        tables.put(tables.containsKey(alias) ? alias + " " + tables.size() : alias, relation);
    }

    void define(String name, Relation relation) {
        expressions.put(name, relation);
    }

    Collection<Relation> all() {
        return tables.values();
    }

    Optional<Relation> table(String alias) {
        return Optional.ofNullable(tables.get(alias)).or(() -> outer == null ? Optional.empty() : outer.table(alias));
    }

    Optional<Relation> expression(String name) {
        return Optional.ofNullable(expressions.get(name))
                .or(() -> outer == null ? Optional.empty() : outer.expression(name));
    }

    /** Of a column that names no table. If several tables' columns are unknown, none is guessed. */
    Set<Relation.Origin> originsOf(String column) {
        List<Relation> open =
                all().stream().filter(relation -> relation.open() != null).toList();
        return all().stream()
                .flatMap(relation -> relation.named(column).stream())
                .findFirst()
                .orElseGet(() -> open.size() == 1
                        ? open.get(0).originsOf(column)
                        : open.isEmpty() && outer != null ? outer.originsOf(column) : Set.of());
    }
}
