package io.lading.cli.wiring;

import io.lading.common.concurrent.Background;
import io.lading.common.concurrent.Chore;
import io.lading.common.connection.Connections;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Membership;
import io.lading.common.dag.Definition;
import io.lading.common.database.Database;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Resources;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.event.Broker;
import io.lading.common.lineage.Inference;
import io.lading.common.listing.Listing;
import io.lading.common.settings.Settings;
import io.lading.common.source.SourceConnectors;
import io.lading.coordinator.Coordinator;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.LoadEngine;
import io.lading.server.api.Backend;
import io.lading.server.upkeep.FileWatcher;
import io.lading.server.upkeep.Prover;
import io.lading.server.upkeep.RetentionJob;
import io.lading.server.upkeep.Stopper;
import io.lading.server.upkeep.TableLister;
import io.lading.sources.Connectors;
import io.lading.worker.Worker;
import io.lading.worker.dispatch.StepGroups;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What one command has opened or started, each on first use. Whatever has no setting is embedded. */
public final class Services implements AutoCloseable {
    private static final int STORE_CONNECTIONS = 8;
    private static final int API_CONNECTIONS = 4;

    private static final Duration STOPPING_PAUSE = Duration.ofMillis(500);
    private static final Duration VERIFYING_PAUSE = Duration.ofSeconds(5);
    private static final Duration PRUNING_PAUSE = Duration.ofHours(1);

    private final Path folder;
    private final Settings given;
    private final Clock clock;
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final EmbeddedServices embedded;
    private final CompositeMeterRegistry meters = new CompositeMeterRegistry();
    private final List<Membership> members = new CopyOnWriteArrayList<>();

    private @Nullable ControlStore store;
    private @Nullable Broker broker;
    private @Nullable Connections connections;

    /** @param onFailure hears why an embedded service has stopped for good */
    Services(Path folder, Settings given, Clock clock, Consumer<String> onFailure) {
        this.embedded = new EmbeddedServices(folder, given, closers::push, onFailure);
        this.folder = folder;
        this.given = given;
        this.clock = clock;
    }

    public boolean isDatabaseEmbedded() {
        return embedded.hasDatabase();
    }

    /** The settings that the embedded services add. */
    public Map<String, String> embeddedSettings() {
        return embedded.settings();
    }

    /** Lets the embedded broker start beside the embedded database, since each takes seconds. */
    public Services withHeadStart() {
        if (embedded.hasDatabase() && embedded.hasKafka()) {
            embedded.beginKafka();
        }
        return this;
    }

    /** For a process that serves until it is stopped. */
    public Services lasting() {
        embedded.makeLasting();
        return this;
    }

    public Settings settings() {
        return given;
    }

    /** This process's own time. Whatever several processes must agree on, such as a lease, goes by the database's. */
    public Clock clock() {
        return clock;
    }

    /** What this process measures. It goes nowhere until a registry is added. */
    public CompositeMeterRegistry meters() {
        return meters;
    }

    /** The coordinators and workers that it has started. Any thread may read it. */
    public List<Membership> members() {
        return Collections.unmodifiableList(members);
    }

    /** Has it closed in its turn: before all that was opened earlier. */
    public void onClose(Runnable closer) {
        closers.push(closer);
    }

    public ControlStore store() {
        if (store == null) {
            Settings settings = embedded.withDatabase();
            store = new ControlStore(Connections.warehouseLogin(settings, folder), settings, STORE_CONNECTIONS);
            closers.push(store::close);
        }
        return store;
    }

    /** A database by its name in the project. */
    public Database database(String connection, Resources resources) {
        return connections().get(connection, resources, folder);
    }

    /**
     * The project, with its tables and with what its SQL reads and writes in the databases as they are now.
     *
     * @param needed the pipelines whose tables have to be listed. The others keep those that they had, if that fails
     */
    public List<Definition> inferred(List<Definition> project, List<Applied> before, Predicate<Definition> needed) {
        return Inference.of(
                project.stream()
                        .map(definition -> listed(definition, before, needed.test(definition)))
                        .toList(),
                before.stream().map(Applied::definition).toList(),
                connection -> database(connection, project.get(0).resources()));
    }

    /** For a project that is about to be applied. */
    public List<Definition> inferred(List<Definition> project, Predicate<Definition> needed) {
        return inferred(project, store().pipelines().applied(), needed);
    }

    /** With the loads of its tables, under the names that are applied. */
    public Definition listed(Definition definition) {
        return definition.pipeline().tableSets().isEmpty()
                ? definition
                : listed(definition, store().pipelines().applied(), false);
    }

    /** A load of one of the project's pipelines, or of one of their tables. */
    public Definition pipelineWith(List<Definition> project, String load) {
        return project.stream()
                .filter(each -> each.pipeline().load(load).isPresent())
                .findFirst()
                .or(() -> project.stream()
                        .map(this::listed)
                        .filter(each -> each.pipeline().load(load).isPresent())
                        .findFirst())
                .orElseThrow(() -> new UsageException("The project has no load '" + load + "'."));
    }

    private Definition listed(Definition definition, List<Applied> applied, boolean needed) {
        Bundle before = applied.stream()
                .filter(each -> each.name().equals(definition.pipeline().name()))
                .map(each -> each.definition().bundle())
                .findFirst()
                .orElse(definition.bundle());
        try {
            return new Listing(connection -> database(connection, definition.resources()), clock.instant())
                    .of(definition, before);
        } catch (LadingException e) {
            if (needed) {
                throw e;
            }
            LoggerFactory.getLogger(Services.class)
                    .warn(
                            "The tables of {} could not be listed now. Each run lists them as it starts. {}",
                            definition.pipeline().name(),
                            e.getMessage());
            return Listing.asIn(definition, before);
        }
    }

    /** The project's .lading folder. */
    public Path stateFolder() {
        return embedded.state("--junit").path();
    }

    /** Another embedded server than the project's own, which is removed when this is closed. Returns its settings. */
    public Map<String, String> startScratchDatabase(String otherwise) {
        return embedded.startScratchDatabase(otherwise);
    }

    public Connections connections() {
        if (connections == null) {
            connections = newConnections();
            closers.push(connections::close);
        }
        return connections;
    }

    public LoadEngine engine() {
        return new LoadEngine(connections(), connectors());
    }

    /** It needs no control store, which may be what is broken. */
    public String testKafka() {
        try (Broker test = new Broker(embedded.withKafka(), folder, "")) {
            StepGroups.probe(test);
            return "reached at "
                    + embedded.withKafka().get(Settings.KAFKA_SERVERS).orElse("")
                    + ", with Lading's topics; an event came back through a "
                    + (test.dispatch() == Settings.Dispatch.SHARE_GROUP ? "share" : "consumer") + " group";
        }
    }

    public Ledgers ledgers() {
        Ledgers ledgers = new Ledgers(newConnections(), store().id());
        closers.push(ledgers::close);
        return ledgers;
    }

    /** The API gets connections of its own, so that no visitor can starve the coordinator. */
    public void open(Backend backend) {
        ControlStore own = store().reopen(API_CONNECTIONS);
        closers.push(own::close);
        Ledgers ledgers = ledgers();
        backend.open(own, ledgers, new LoadEngine(ledgers.connections(), connectors()), members());
    }

    public Coordinator startCoordinator(Holder holder) {
        Coordinator coordinator =
                new Coordinator(store(), broker(holder), embedded.withDatabase(), holder, meters, clock);
        closers.push(coordinator::close);
        members.add(coordinator);
        Stopper stopper = new Stopper(store(), ledgers());
        if (!holder.isCluster()) {
            // Its workers have stopped by then, and it leaves nobody behind.
            closers.push(() -> stopper.advance(holder));
        }
        closers.push(new Chore("Stopping cancelled runs", STOPPING_PAUSE, () -> {
            if (coordinator.hasRuns()) {
                stopper.advance(holder);
            }
        })::close);
        TableLister lister = new TableLister(store(), ledgers().connections(), clock);
        closers.push(new Chore("Listing tables", STOPPING_PAUSE, () -> {
            if (coordinator.hasRuns() && lister.advance(holder)) {
                coordinator.wake();
            }
        })::close);
        return coordinator;
    }

    /** A coordinator of the cluster, with the upkeep that needs files and ledgers. It is not left to workers, of which there may be none. */
    public void startClusterCoordinator() {
        startCoordinator(Holder.CLUSTER);
        ControlStore control = store();
        FileWatcher watcher = new FileWatcher(control, engine(), connections().settings(), clock);
        closers.push(watcher::close);
        closers.push(new Chore("Watching files", given.watchPause(), watcher::look)::close);
        Ledgers forProofs = ledgers();
        closers.push(new Chore(
                "Verifying",
                VERIFYING_PAUSE,
                new Prover(control, forProofs, new LoadEngine(forProofs.connections(), connectors()))::advance)::close);
        RetentionJob retention = new RetentionJob(control, ledgers());
        closers.push(
                new Chore("Pruning", PRUNING_PAUSE, () -> control.pipelines()
                        .applied()
                        .forEach(applied ->
                                Background.attempt("Pruning " + applied.name(), () -> retention.prune(applied))))
                        ::close);
    }

    public Worker startWorker(String label, Holder holder) {
        Worker worker =
                new Worker(label, holder, store(), broker(holder), embedded.withDatabase(), connectors(), meters);
        closers.push(worker::close);
        members.add(worker);
        return worker;
    }

    @Override
    public void close() {
        // All at once, or one would take the steps that another gives up.
        members.parallelStream().filter(Worker.class::isInstance).forEach(worker -> ((Worker) worker).drain());
        while (!closers.isEmpty()) {
            Background.attempt("Stopping", closers.pop());
        }
    }

    private SourceConnectors connectors() {
        return new Connectors(clock);
    }

    private Connections newConnections() {
        return new Connections(embedded.withDatabase(), STORE_CONNECTIONS);
    }

    private Broker broker(Holder holder) {
        if (broker == null) {
            String storeId = store().id();
            boolean isSpare = !holder.isCluster() && embedded.keepKafkaToItself();
            broker = new Broker(embedded.withKafka(), folder, storeId, !isSpare);
            closers.push(broker::close);
        }
        return broker;
    }
}
