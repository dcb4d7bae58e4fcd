package io.lading.engine.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one key through a ledger's lineage, across loads and the SQL steps that tell of their rows. */
public final class RowTrace {
    /** A total may have millions of rows behind it. */
    public static final int MOST_HOPS = 1000;

    private static final String DELETED = "DELETED";

    private final Session session;
    private final SqlFile sql;
    private final List<Load> loads;
    private final Map<String, TracedTable> tables = new HashMap<>();
    private final List<Hop> hops = new ArrayList<>();
    private final Set<List<Object>> visited = new HashSet<>();

    /**
     * One row's way through one step of one run.
     *
     * @param source a file or a connection's table for a load, and a table for a SQL step
     * @param outcome what became of a staged row, the type of its fault, or LINKED
     * @param version of the load's rules, or of the step's pipeline
     * @param note why a row was deleted, where no source row says so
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
            Instant at,
            @Nullable String note) {}

    /** The hops in the order of a tree's outline, and whether there were more than the limit. */
    public record Result(List<Hop> hops, boolean cut) {}

    public RowTrace(Session session) {
        this(session, List.of());
    }

    /** With the database's loads, it also tells of the rows that they have deleted because an extract lacked them. */
    public RowTrace(Session session, List<Load> loads) {
        this.session = session;
        this.loads = loads;
        this.sql = SqlFile.of(RowTrace.class, "trace");
    }

    /** From a target's row, as it was at that time, to its sources. */
    public Result back(TableName table, String key, @Nullable Instant asOf) {
        back(table.identity(), Set.of(key), asOf, 0).values().forEach(hops::addAll);
        hops.stream()
                .filter(hop -> hop.depth() == 0)
                .max(Comparator.comparing(Hop::at))
                .flatMap(last -> removal(last, asOf == null ? null : nextLoad(last, asOf)))
                .filter(removal -> asOf == null || !removal.at().isAfter(asOf))
                .ifPresent(removal -> hops.add(0, removal));
        return result();
    }

    /** From a source's key to its outcome in every run, and on through what was made from it. */
    public Result forward(String load, String key) {
        UnaryOperator<Sql> compared = loads.stream()
                .filter(each -> each.name().equals(load))
                .findFirst()
                .<UnaryOperator<Sql>>map(own -> table(own.target().table().identity())::compared)
                .orElse(UnaryOperator.identity());
        List<Hop> outcomes = query(
                sql.get("outcomes")
                        .with("load", load)
                        .with("key", key)
                        .with("source_key", compared.apply(Sql.text("source_key")))
                        .with("stored_key", compared.apply(Sql.text("target_key"))),
                0);
        for (int i = 0; i < outcomes.size(); i++) {
            Hop outcome = outcomes.get(i);
            hops.add(outcome);
            Hop next = outcomes.stream()
                    .skip(i + 1L)
                    .filter(later -> later.targetKey() != null)
                    .findFirst()
                    .orElse(null);
            // Until the key is loaded again, what steps make of it is made of this row.
            forward(outcome, next == null ? null : next.at());
            removal(outcome, next).ifPresent(hops::add);
        }
        return result();
    }

    /** What took the row out after this hop, and before the next. */
    private Optional<Hop> removal(Hop last, @Nullable Hop next) {
        String key = last.targetKey();
        if (key == null || last.outcome().equals(DELETED) || key.contains(Column.MASK)) {
            return Optional.empty();
        }
        TracedTable table = table(last.table());
        return (last.outcome().equals("LINKED")
                        ? table.removalByStep(last.step(), last.at())
                        : table.removalByLoad(
                                key,
                                last.at(),
                                next == null ? null : next.at(),
                                next != null && next.outcome().equals("INSERTED")))
                .map(gone -> new Hop(
                        0,
                        gone.batchId(),
                        gone.step(),
                        last.table(),
                        null,
                        null,
                        DELETED,
                        last.table(),
                        key,
                        gone.version(),
                        gone.at(),
                        gone.cause()));
    }

    private @Nullable Hop nextLoad(Hop last, Instant after) {
        return query(
                        sql.get("next-load")
                                .with("table", last.table())
                                .with("stored_key", table(last.table()).compared(Sql.text("target_key")))
                                .with("key", last.targetKey())
                                .with("since", after),
                        0)
                .stream()
                .findFirst()
                .orElse(null);
    }

    private TracedTable table(String identity) {
        return tables.computeIfAbsent(
                identity,
                first -> new TracedTable(
                        session,
                        sql,
                        identity,
                        loads.stream()
                                .filter(load -> load.hasTarget()
                                        && !load.target().key().isEmpty()
                                        && load.target().table().identity().equals(identity))
                                .max(Comparator.comparing(Load::takesCompleteExtract))
                                .orElse(null)));
    }

    /** Each key's outline. Keys are asked for together, since each query is a scan. */
    private Map<String, List<Hop>> back(String table, Set<String> keys, @Nullable Instant asOf, int depth) {
        Function<String, List<Hop>> find = name -> query(
                sql.get(name)
                        .with("table", table)
                        .with("stored_key", table(table).compared(Sql.text("target_key")))
                        .with("keys", Sql.join(", ", keys, Sql::value))
                        .with("as_of", asOf == null ? Sql.text("1 = 1") : Sql.of("happened_at <= {}", asOf)),
                depth);

        Map<String, List<Hop>> outlines = new TreeMap<>(table(table).keyOrder());
        Function<Hop, List<Hop>> outline =
                hop -> outlines.computeIfAbsent(requireNonNull(hop.targetKey()), none -> new ArrayList<>());
        find.apply("last-loads").forEach(load -> outline.apply(load).add(load));
        for (List<Hop> links : find.apply("last-links").stream()
                .filter(this::visit)
                .collect(groupingBy(link -> List.of(link.step(), link.at()), LinkedHashMap::new, Collectors.toList()))
                .values()) {
            Set<String> sourceKeys = links.stream()
                    .flatMap(link -> Stream.ofNullable(link.sourceKey()))
                    .collect(toSet());
            Map<String, List<Hop>> sources = sourceKeys.isEmpty()
                    ? new HashMap<>()
                    : back(links.get(0).source(), sourceKeys, links.get(0).at(), depth + 1);
            for (Hop link : links) {
                outline.apply(link).add(link);
                Optional.ofNullable(link.sourceKey()).map(sources::remove).ifPresent(outline.apply(link)::addAll);
            }
        }
        return outlines;
    }

    private void forward(Hop from, @Nullable Instant until) {
        if (from.targetKey() == null) {
            return;
        }
        Sql next = sql.get("next-links")
                .with("table", from.table())
                .with("source_key", table(from.table()).compared(Sql.text("source_key")))
                .with("key", from.targetKey())
                .with("since", from.at())
                .with("until", until == null ? Sql.text("1 = 1") : Sql.of("happened_at < {}", until));
        for (Hop link : query(next, from.depth() + 1)) {
            if (visit(link)) {
                hops.add(link);
                forward(link, until);
            }
        }
    }

    /** False at the limit, and where a table is made from itself. */
    private boolean visit(Hop link) {
        return visited.size() <= MOST_HOPS
                && visited.add(List.of(
                        link.at(), link.step(), String.valueOf(link.sourceKey()), String.valueOf(link.targetKey())));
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
                        row.instant("happened_at"),
                        null));
    }

    private Result result() {
        return new Result(hops.stream().limit(MOST_HOPS).toList(), hops.size() > MOST_HOPS);
    }
}
