package io.lading.server.query;

import static java.util.Objects.requireNonNull;

import io.lading.common.connection.Connections;
import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Freshness;
import io.lading.common.control.Lists;
import io.lading.common.control.Proofs;
import io.lading.common.control.Successes;
import io.lading.common.database.Database;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.common.lineage.Dataset;
import io.lading.common.lineage.LineageGraph;
import io.lading.common.settings.Secrets;
import io.lading.common.text.Durations;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gathers what is known of each table that the applied pipelines write. For one request. */
public final class WarehouseTables {
    private static final int MOST_CHANGES = 20;

    private final ControlStore store;
    private final Connections connections;
    private final Map<Dataset, List<Writer>> writers = new TreeMap<>();
    private final Map<Database, Ledger> ledgers = new HashMap<>();

    /**
     * One table.
     *
     * @param name as lineage has it
     * @param schemaChanges the latest, newest first
     */
    public record TableView(
            String name,
            List<Writer> writers,
            int schemaChangeCount,
            List<Lists.DriftRow> schemaChanges,
            List<String> fedBy,
            List<String> feeds) {}

    /**
     * A load or a step that writes a table.
     *
     * @param set the entry with 'tables' that the load belongs to
     * @param confirmedAt when it last ran, or found nothing new in a database or an API
     * @param outstanding null if there are none, or if the ledger cannot be read
     * @param problem why the ledger cannot be read
     */
    public record Writer(
            String pipeline,
            String step,
            @Nullable String load,
            @Nullable String set,
            @Nullable String source,
            @Nullable Long batchId,
            @Nullable Instant loadedAt,
            @Nullable Instant confirmedAt,
            @Nullable String freshWithin,
            boolean stale,
            @Nullable Instant provenAt,
            @Nullable Instant verifiedAt,
            @Nullable String proof,
            LedgerFacts.@Nullable Outstanding outstanding,
            @Nullable String position,
            @Nullable String problem) {}

    private record Ledger(
            Map<String, LedgerFacts.Outstanding> outstanding,
            Map<String, String> positions,
            @Nullable String problem) {
        static final Ledger NONE = new Ledger(Map.of(), Map.of(), null);

        static Ledger unreadable(LadingException cause) {
            return new Ledger(Map.of(), Map.of(), Secrets.redact(cause.getMessage()));
        }
    }

    private WarehouseTables(ControlStore store, Connections connections) {
        this.store = store;
        this.connections = connections;
    }

    /** By name. */
    public static List<TableView> read(ControlStore store, Connections connections) {
        return new WarehouseTables(store, connections).read(store.pipelines().applied());
    }

    private List<TableView> read(List<Applied> pipelines) {
        pipelines.forEach(this::addWriters);
        List<LineageGraph.Edge> edges =
                new LineageGraph(pipelines.stream().map(Applied::definition).toList()).tableEdges();
        Map<Dataset, List<String>> fedBy = neighbours(edges, LineageGraph.Edge::to, LineageGraph.Edge::from);
        Map<Dataset, List<String>> feeds = neighbours(edges, LineageGraph.Edge::from, LineageGraph.Edge::to);
        Map<String, List<Lists.DriftRow>> changesOfLoads = schemaChanges();
        List<TableView> tables = new ArrayList<>();
        writers.forEach((table, own) -> {
            List<Lists.DriftRow> changes = own.stream()
                    .flatMap(writer -> Stream.ofNullable(writer.load()))
                    .flatMap(load -> changesOfLoads.getOrDefault(load, List.of()).stream())
                    .sorted(Comparator.comparing(Lists.DriftRow::metAt).reversed())
                    .toList();
            tables.add(new TableView(
                    table.toString(),
                    own,
                    changes.size(),
                    changes.stream().limit(MOST_CHANGES).toList(),
                    fedBy.getOrDefault(table, List.of()),
                    feeds.getOrDefault(table, List.of())));
        });
        return tables;
    }

    private void addWriters(Applied applied) {
        Map<String, Proofs.Proof> proofs = store.proofs().of(applied.name());
        Map<String, Ledger> byConnection = new HashMap<>();
        for (Freshness each : Freshness.ofWriters(store, applied)) {
            Optional<Load> load = each.load();
            if (load.filter(own -> !own.hasTarget()).isPresent()) {
                continue;
            }
            Proofs.Proof proof = load.map(own -> proofs.get(own.name())).orElse(Proofs.Proof.NONE);
            Ledger ledger = load.filter(own -> own.options().enabled() && own.triesRejectsAgain())
                    .map(own -> byConnection.computeIfAbsent(
                            own.options().connection(), connection -> ledger(applied, connection)))
                    .orElse(Ledger.NONE);
            Optional<Successes.Success> loaded = Optional.ofNullable(each.loaded());
            Writer writer = new Writer(
                    applied.name(),
                    each.node().name(),
                    load.map(Load::name).orElse(null),
                    load.flatMap(Load::set).orElse(null),
                    load.map(own -> own.source().label()).orElse(null),
                    loaded.map(Successes.Success::batchId).orElse(null),
                    loaded.map(Successes.Success::at).orElse(null),
                    Optional.ofNullable(each.confirmed())
                            .map(Successes.Success::at)
                            .orElse(null),
                    Optional.ofNullable(each.node().options().freshWithin())
                            .map(Durations::write)
                            .orElse(null),
                    each.isStale(applied.now()),
                    proof.provenAt(),
                    proof.verifiedAt(),
                    proof.summary(),
                    load.map(own -> ledger.outstanding().get(own.name())).orElse(null),
                    load.map(own -> ledger.positions().get(own.name())).orElse(null),
                    ledger.problem());
            applied.definition().dag().access(each.node().name()).writes().forEach(table -> writers.computeIfAbsent(
                            Dataset.of(table), first -> new ArrayList<>())
                    .add(writer));
        }
    }

    /** A database that is down costs only its own tables their figures. */
    private Ledger ledger(Applied applied, String connection) {
        try {
            return ledgers.computeIfAbsent(
                    connections.get(connection, applied.definition().resources(), applied.folder()),
                    WarehouseTables::ledger);
        } catch (LadingException e) {
            return Ledger.unreadable(e);
        }
    }

    private static Ledger ledger(Database database) {
        try {
            LedgerFacts facts = new LedgerFacts(database);
            return new Ledger(facts.outstandingRejects(), facts.positions(), null);
        } catch (LadingException e) {
            return Ledger.unreadable(e);
        }
    }

    /** By load. A file's new column changes no table, so only its alert tells of it. */
    private Map<String, List<Lists.DriftRow>> schemaChanges() {
        Stream<Lists.DriftRow> ofFiles = store.lists().alertsOfKind(Alert.Kind.UNEXPECTED_COLUMN).stream()
                .map(alert -> new Lists.DriftRow(
                        requireNonNull(alert.batchId()),
                        alert.raisedAt(),
                        StringUtils.substringAfter(requireNonNull(alert.step()), '_'),
                        alert.message()));
        return Stream.concat(store.lists().drift().stream(), ofFiles)
                .collect(Collectors.groupingBy(Lists.DriftRow::load));
    }

    private static Map<Dataset, List<String>> neighbours(
            List<LineageGraph.Edge> edges,
            Function<LineageGraph.Edge, LineageGraph.Place> near,
            Function<LineageGraph.Edge, LineageGraph.Place> far) {
        return edges.stream()
                .collect(Collectors.groupingBy(
                        edge -> near.apply(edge).table(),
                        Collectors.collectingAndThen(
                                Collectors.mapping(
                                        edge -> far.apply(edge).table().toString(),
                                        Collectors.toCollection(TreeSet::new)),
                                List::copyOf)));
    }
}
