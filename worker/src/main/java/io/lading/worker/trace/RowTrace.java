package io.lading.worker.trace;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows one key through a ledger's lineage, across loads and the SQL steps that tell of their rows. */
public final class RowTrace {
    /** A total may have millions of rows behind it. */
    public static final int MOST_HOPS = 1000;

    private final Session session;
    private final SqlFile sql;
    private final List<Hop> hops = new ArrayList<>();
    private final Set<List<Object>> visited = new HashSet<>();

    /**
     * One row's way through one step of one run.
     *
     * @param source a file or a connection's table for a load, and a table for a SQL step
     * @param outcome what became of a staged row, the type of its fault, or LINKED
     * @param version of the load's rules, or of the step's pipeline
     */
    public record Hop(
            int depth,
            long batchId,
            String step,
            String source,
            @Nullable Long line,
            @Nullable String sourceKey,
            String outcome,
            String table,
            @Nullable String targetKey,
            String version,
            Instant at) {}

    /** The hops in the order of a tree's outline, and whether there were more than the limit. */
    public record Result(List<Hop> hops, boolean cut) {}

    public RowTrace(Session session) {
        this.session = session;
        this.sql = SqlFile.of(RowTrace.class, "trace", session.dialect());
    }

    /** From a target's row, as it was at that time, to its sources. */
    public Result back(TableName table, String key, @Nullable Instant asOf) {
        back(table.identity(), key, asOf, 0);
        return result();
    }

    /** From a source's key to its outcome in every run, and on through what was made from it. */
    public Result forward(String load, String key) {
        List<Hop> outcomes = query(sql.get("outcomes").with("load", load).with("key", key), 0);
        for (int i = 0; i < outcomes.size(); i++) {
            Hop outcome = outcomes.get(i);
            hops.add(outcome);
            // Until the key is loaded again, what steps make of it is made of this row.
            forward(
                    outcome,
                    outcomes.stream()
                            .skip(i + 1L)
                            .filter(later -> later.targetKey() != null)
                            .map(Hop::at)
                            .findFirst()
                            .orElse(null));
        }
        return result();
    }

    private void back(String table, String key, @Nullable Instant asOf, int depth) {
        Function<String, List<Hop>> find = name -> query(
                sql.get(name)
                        .with("table", table)
                        .with("key", key)
                        .with("as_of", asOf == null ? Sql.text("1 = 1") : Sql.of("happened_at <= {}", asOf)),
                depth);
        hops.addAll(find.apply("last-loads"));
        for (Hop link : find.apply("last-links")) {
            if (visit(link) && link.sourceKey() != null) {
                back(link.source(), link.sourceKey(), link.at(), depth + 1);
            }
        }
    }

    private void forward(Hop from, @Nullable Instant until) {
        if (from.targetKey() == null) {
            return;
        }
        Sql next = sql.get("next-links")
                .with("table", from.table())
                .with("key", from.targetKey())
                .with("since", from.at())
                .with("until", until == null ? Sql.text("1 = 1") : Sql.of("happened_at < {}", until));
        for (Hop link : query(next, from.depth() + 1)) {
            if (visit(link)) {
                forward(link, until);
            }
        }
    }

    /** False at the limit, and where a table is made from itself. */
    private boolean visit(Hop link) {
        return hops.size() <= MOST_HOPS
                && visited.add(List.of(
                        link.at(), link.step(), String.valueOf(link.sourceKey()), String.valueOf(link.targetKey())))
                && hops.add(link);
    }

    private List<Hop> query(Sql statement, int depth) {
        return session.query(
                statement
                        .with("loads", sql.get("loads"))
                        .with("links", sql.get("links"))
                        .with("most", Sql.number(MOST_HOPS + 1L)),
                row -> new Hop(
                        depth,
                        row.count("batch_id"),
                        row.text("step_name"),
                        row.text("source_name"),
                        row.countOrNull("source_line"),
                        row.textOrNull("source_key"),
                        row.text("outcome"),
                        row.text("table_name"),
                        row.textOrNull("target_key"),
                        row.text("version"),
                        row.instant("happened_at")));
    }

    private Result result() {
        return new Result(hops.stream().limit(MOST_HOPS).toList(), hops.size() > MOST_HOPS);
    }
}
