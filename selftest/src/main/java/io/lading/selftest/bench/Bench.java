package io.lading.selftest.bench;

import io.lading.common.connection.Connections;
import io.lading.common.control.Run;
import io.lading.common.control.Runs;
import io.lading.common.dag.Definition;
import io.lading.common.database.Catalog;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Session;
import io.lading.common.definition.LookupLink;
import io.lading.common.definition.Repair;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.listing.Listing;
import io.lading.common.source.SourceConnectors;
import io.lading.common.trial.Barrier;
import io.lading.common.trial.TrialDatabase;
import io.lading.engine.api.DryRun;
import io.lading.engine.api.LoadEngine;
import io.lading.engine.api.LoadPlan;
import io.lading.engine.api.LoadRef;
import io.lading.engine.api.Verification;
import io.lading.engine.spi.RunContext;
import io.lading.engine.spi.UndoPlan;
import io.lading.sources.Connectors;
import io.lading.worker.outside.Reach;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What one check works with: a schema, a project's folder, and runs.
 *
 * <p>In its SQL and YAML, dw and etl stand for its schema and the control store's, and _N at the end of a name for its number.
 */
public final class Bench implements AutoCloseable {
    private static final int CONNECTIONS = 4;

    private final Grounds grounds;
    private final int number;
    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();
    private Site place;
    private Site worker;
    private SourceConnectors connectors;
    private @Nullable TrialDatabase database;
    private boolean hasSchema;
    private volatile boolean closed;

    public Bench(Grounds grounds) {
        this(grounds, grounds.home());
    }

    private Bench(Grounds grounds, Site place) {
        this.grounds = grounds;
        this.number = grounds.nextNumber();
        this.place = place;
        this.worker = place;
        this.connectors = new Connectors(grounds.clock());
    }

    /** Another one, in the same database. It is closed with this one at the latest. */
    public Bench another() {
        return closing(new Bench(grounds, place));
    }

    public Server server() {
        return grounds.server();
    }

    public void needs(boolean isThere, String what) {
        if (!isThere) {
            throw new Lacking("It needs " + what + ".");
        }
    }

    /** For a feature that neither PostgreSQL nor Babelfish has. */
    public void needsSqlServer(String feature) {
        needs(server().isSqlServer(), feature + ", which " + server().engine() + " lacks");
    }

    /** Sets something up that an edition may lack, or a login may not do. A refusal skips the check. */
    public void needsToRun(String what, String... statements) {
        try {
            execute(statements);
        } catch (DatabaseException e) {
            throw Lacking.ifRefused(what, e);
        }
    }

    /** Moves to the self-test's own database, and sets these options of it. It has to come first. */
    public void inOwnDatabase(String... options) {
        place = grounds.ownDatabase();
        worker = place;
        if (options.length > 0) {
            // Some options wait until no other session is there.
            place.close();
            Stream.of(options)
                    .forEach(option -> needsToRun("the option " + option, "ALTER DATABASE CURRENT SET " + option));
        }
    }

    /** Has its runs made from now on by a new login without rights, and returns the name of that. */
    public String withNewLogin() {
        worker = closing(grounds.newLogin(name("login")));
        return name("login");
    }

    /** Once the new login has been let into the database. */
    public void needsThatLogin() {
        try {
            needs(Grounds.factsOf(worker).login().equals(name("login")), "a URL that signs in by name and password");
        } catch (DatabaseException e) {
            throw e.code() == ErrorCode.DB_LOGIN_REFUSED
                    ? new Lacking("It needs a server that takes a new login by its password.")
                    : e;
        }
    }

    /** For something that is not in its schema, and that is removed with the rest. */
    public String name(String suffix) {
        return grounds.names().of(number + suffix);
    }

    /** Where its runs are made. */
    public Site site() {
        return worker;
    }

    public <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        if (closed) {
            close();
            throw new LadingException(ErrorCode.STOPPED, "The check was stopped.");
        }
        return resource;
    }

    public String fill(String text) {
        return text.replaceAll("\\bdw\\b", name(""))
                .replaceAll("\\betl\\b", worker.settings().controlSchema())
                .replaceAll("_N\\b", "_" + number);
    }

    /** As the configured login. */
    public TrialDatabase database() {
        if (database == null) {
            database = new TrialDatabase(closing(place.connect(CONNECTIONS))) {
                @Override
                public String inDialect(String text) {
                    return fill(super.inDialect(text));
                }
            };
        }
        return database;
    }

    public void execute(String... statements) {
        if (!hasSchema) {
            database().database().call(session -> new Catalog(session).ensureSchema(name("")));
            hasSchema = true;
        }
        database().execute(statements);
    }

    public List<String> rows(String query) {
        return database().rows(query);
    }

    public long number(String query) {
        return Long.parseLong(database().row(query));
    }

    public void expect(String query, String... rows) {
        Expect.equal("the rows of: " + database().inDialect(query), rows(query), List.of(rows));
    }

    /** The line, the error type and the column of each. */
    public void expectFaults(EndedRun run, String... faults) {
        expect(
                "SELECT source_line, error_type, column_name FROM etl.data_quality_log WHERE batch_id = "
                        + run.batchId() + " ORDER BY source_line, column_name, error_type",
                faults);
    }

    public List<String> controlViews() {
        Database connected = database().database();
        return connected.query(
                Server.statement(connected.dialect(), "views")
                        .with("schema", worker.settings().controlSchema()),
                row -> row.text("name"));
    }

    /** The server's number for the session in which a step of this run works now. */
    public int sessionOf(LiveRun run) {
        return (int) number("SELECT session_id FROM etl.lading_attempt WHERE outcome IS NULL AND batch_id = "
                + run.run().batchId());
    }

    public Barrier barrier(String table, String condition) {
        return closing(new Barrier(database(), table, condition));
    }

    public void write(String path, String text) {
        try {
            FileUtils.writeStringToFile(folder().resolve(path).toFile(), text, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The pipeline's file, after its name. */
    public void pipeline(String yaml) {
        write("pipelines/check.yaml", database().inDialect("pipeline: " + name("check") + "\n" + yaml));
    }

    /** A pipeline whose one load is called items_N. Its window is June 2025. */
    public void load(String yaml) {
        pipeline("window: {from: 2025-06-01, to: 2025-07-01}\nloads:\n  items_N:\n" + yaml.indent(4));
    }

    public void useConnectors(UnaryOperator<SourceConnectors> change) {
        connectors = change.apply(connectors);
    }

    /** Writes items.csv, and runs. */
    public EndedRun deliver(String csv) {
        write("items.csv", csv);
        return run();
    }

    public EndedRun run() {
        return start().end();
    }

    public EndedRun runForced() {
        return start(true, 1).end();
    }

    public LiveRun start() {
        return start(false, 1);
    }

    /** So many rivals try to reserve each step at once. */
    public LiveRun start(boolean forced, int rivals) {
        return start(definition(), forced, rivals);
    }

    private LiveRun start(Definition definition, boolean forced, int rivals) {
        worker.store().pipelines().storeAside(definition);
        return closing(new LiveRun(
                worker,
                connectors,
                holder -> new Runs.Request(
                        definition,
                        folder(),
                        values(definition).window(),
                        Map.of(),
                        Set.of(),
                        forced,
                        UUID.randomUUID().toString(),
                        "selftest",
                        holder),
                rivals,
                new Reach(false, null)));
    }

    /** Takes back all that an ended run has loaded. */
    public EndedRun undo(EndedRun ended) {
        Definition definition = definition();
        Run run = worker.store().runs().find(ended.batchId()).orElseThrow();
        List<String> loads = engine()
                .undoPreview(definition, folder(), List.of())
                .plan(worker.ledgers(), run.uuid(), definition.pipeline().loads(), null)
                .stream()
                .map(UndoPlan::load)
                .toList();
        return start(
                        ProjectReader.read(definition
                                .bundle()
                                .toRepair(new Repair(
                                        run.uuid(),
                                        loads,
                                        null,
                                        LookupLink.of(definition.pipeline().loads())))),
                        false,
                        1)
                .end();
    }

    /** What a run would make of the first load. */
    public DryRun.LoadResult dryRun() {
        Definition definition = definition();
        return engine().dryRun(
                        worker.ledgers(), definition, RunContext.trial(folder(), values(definition), false), Set.of())
                .loads()
                .get(0);
    }

    /** Of the first load. */
    public Verification verify() {
        Definition definition = definition();
        return engine().verify(
                        worker.ledgers(),
                        definition,
                        folder(),
                        definition.pipeline().loads().get(0));
    }

    private LoadEngine engine() {
        return new LoadEngine(worker.ledgers().connections(), connectors);
    }

    /** What plan says of the first load. */
    public LoadPlan plan() {
        return ask((engine, session, load) ->
                engine.plan(session, load, new HashMap<>(), grounds.clock().instant()));
    }

    /** A question about the first load. */
    public interface Question<T> {
        T ask(LoadEngine engine, Session session, LoadRef load);
    }

    /** Asks as the login of its runs, and sets up no store. */
    public <T> T ask(Question<T> question) {
        Definition definition = definition();
        LoadRef load = new LoadRef(
                definition, definition.pipeline().loads().get(0), RunContext.supposed(folder(), values(definition)));
        try (Connections connections = new Connections(worker.settings(), 2)) {
            return connections
                    .get(StepOptions.WAREHOUSE, definition.resources(), folder())
                    .call(session -> question.ask(new LoadEngine(connections, connectors), session, load));
        }
    }

    public Definition definition() {
        Definition written = ProjectReader.read(folder(), null).get(0);
        return new Listing(connection -> database().database(), grounds.clock().instant())
                .of(written, written.bundle());
    }

    public Path folder() {
        return grounds.names().folder().resolve(String.valueOf(number));
    }

    /** Any thread may call it, to end a check that is still at work. */
    @Override
    public void close() {
        closed = true;
        for (AutoCloseable resource = opened.poll(); resource != null; resource = opened.poll()) {
            try {
                resource.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Bench.class).debug("Something of a check could not be closed", e);
            }
        }
    }

    private RunValues values(Definition definition) {
        return new RunValues(
                0, definition.pipeline().windowAt(grounds.clock().instant()).orElse(null), Map.of());
    }
}
