package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Row;
import io.lading.common.database.Sql;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a list is wanted.
 *
 * @param cursor 0 for its start, or else what the page before gave as next
 */
public record Paging(long cursor, int limit) {
    /** Some items, and the cursor of those that follow, if any do. */
    public record Page<T>(List<T> items, @Nullable String next) {
        public <U> Page<U> map(Function<T, U> view) {
            return new Page<>(items.stream().map(view).toList(), next);
        }
    }

    public static Paging first(int limit) {
        return new Paging(0, limit);
    }

    public <T> Page<T> of(List<T> all) {
        return ofRest(all.stream().skip(cursor).limit(limit + 1L).toList());
    }

    /** From the items at the cursor, of which there is one more than the limit unless the list ends. */
    public <T> Page<T> ofRest(List<T> rest) {
        return cut(rest, last -> cursor + limit);
    }

    /** To follow an ORDER BY. */
    public Sql clause() {
        return fetch(cursor);
    }

    /** For a list that grows at its head, where counting would repeat items. The query has {before} and {page}. */
    <T> Page<T> byFallingId(Database database, Sql query, Row.Mapper<T> mapper, ToLongFunction<T> id) {
        return cut(
                database.query(
                        query.with("before", Sql.number(cursor == 0 ? Long.MAX_VALUE : cursor))
                                .with("page", fetch(0)),
                        mapper),
                id);
    }

    <T> Page<T> byPosition(Database database, Sql query, Row.Mapper<T> mapper) {
        return ofRest(database.query(query.with("page", clause()), mapper));
    }

    private Sql fetch(long offset) {
        return Sql.of("OFFSET {} ROWS FETCH NEXT {} ROWS ONLY", Sql.number(offset), Sql.number(limit + 1L));
    }

    private <T> Page<T> cut(List<T> rest, ToLongFunction<T> next) {
        return rest.size() <= limit
                ? new Page<>(rest, null)
                : new Page<>(rest.subList(0, limit), String.valueOf(next.applyAsLong(rest.get(limit - 1))));
    }
}
