package io.lading.selftest.pipelines;

import static java.util.stream.Collectors.toSet;

import io.lading.common.connection.Dialects;
import io.lading.common.control.Runs;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.database.Database;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Login;
import io.lading.common.database.Sql;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.UsageException;
import io.lading.common.lineage.Inference;
import io.lading.common.listing.Listing;
import io.lading.common.settings.Settings;
import io.lading.common.source.SourceConnectors;
import io.lading.common.trial.Patience;
import io.lading.selftest.bench.EndedRun;
import io.lading.selftest.bench.LiveRun;
import io.lading.selftest.bench.Server;
import io.lading.selftest.bench.Site;
import io.lading.sources.Connectors;
import io.lading.sources.api.ApiConnector;
import io.lading.sources.files.FileConnector;
import io.lading.worker.outside.Reach;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Where one test runs: a new database for each connection, and the test's own folder for all files. It knows no other login and no secret. */
final class Sandbox implements AutoCloseable {
    private final Login server;
    private final Database administration;
    private final Server about;
    private final Path folder;
    private final Clock clock;
    private final String prefix = "lading_test_" + UUID.randomUUID().toString().substring(0, 8);
    private final Path exports = FileUtils.getTempDirectory().toPath().resolve(prefix);
    private final Map<String, String> databases = new LinkedHashMap<>();
    private final Site site;

    Sandbox(Login server, Database administration, Settings settings, Path folder, Clock clock) {
        this.server = server;
        this.administration = administration;
        this.about = Server.of(administration);
        this.folder = folder;
        this.clock = clock;
        this.site = new Site(
                loginOf(StepOptions.WAREHOUSE), settings.controlSchema(), settings.stagingSchema(), this::loginOf);
    }

    Path folder() {
        return folder;
    }

    Database database(String connection, Definition definition) {
        return site.ledgers().connections().get(connection, definition.resources(), folder);
    }

    /**
     * It leaves out commands, packages and jobs.
     *
     * @param filesUnder the folder that stands for wherever its files really are
     */
    EndedRun run(Definition written, String filesUnder, @Nullable Window window, Map<String, String> parameters) {
        Function<String, Database> open = name -> database(name, written);
        Definition definition = Inference.of(
                        List.of(new Listing(open, clock.instant()).of(written, written.bundle())), List.of(), open)
                .get(0);
        Set<String> steps = definition.dag().nodes().stream()
                .filter(node -> !(node.work() instanceof Node.UserSql sql)
                        || sql.step().action() instanceof SqlStep.Script
                        || sql.step().action() instanceof SqlStep.Procedure
                        || sql.step().action() instanceof SqlStep.Export)
                .map(Node::name)
                .collect(toSet());
        if (steps.isEmpty()) {
            throw new UsageException("The pipeline has only commands, packages and jobs, which no test runs.");
        }
        site.store().pipelines().storeAside(definition);
        SourceConnectors connectors = context -> context.load().source() instanceof FileSource files
                ? new FileConnector(context, files.under(filesUnder), clock)
                : context.load().source() instanceof ApiSource api
                        ? ApiConnector.ofFile(context, api, folder.resolve(filesUnder), clock)
                        : new Connectors(clock).open(context);
        try (LiveRun run = new LiveRun(
                site,
                connectors,
                holder -> new Runs.Request(
                        definition,
                        folder,
                        window,
                        parameters,
                        steps,
                        false,
                        UUID.randomUUID().toString(),
                        "test",
                        holder),
                1,
                new Reach(false, exports + "/"))) {
            return run.end();
        }
    }

    @Override
    public synchronized void close() {
        site.close();
        FileUtils.deleteQuietly(exports.toFile());
        databases.values().forEach(this::drop);
    }

    private synchronized Login loginOf(String connection) {
        return about.inDatabase(
                server, databases.computeIfAbsent(connection, first -> create(prefix + "_" + databases.size())));
    }

    private String create(String name) {
        administration.execute(
                Sql.of("CREATE DATABASE {}", administration.dialect().quote(name)));
        try (Database created = Dialects.open(about.inDatabase(server, name), new Settings(Map.of()), 1)) {
            if (!Server.of(created).database().equals(name)) {
                drop(name);
                throw new UsageException(
                        "The scratch server's URL leads to one database, whichever is asked for. Take the database out of it.");
            }
        }
        return name;
    }

    /** A session that is still ending may keep it in use for a moment. */
    private void drop(String name) {
        Patience.until("the scratch database " + name + " to be dropped", () -> {
            try {
                administration.execute(Server.statement(administration.dialect(), "drop-databases")
                        .with("name", administration.dialect().quote(name)));
                return true;
            } catch (DatabaseException e) {
                if (e.code() != ErrorCode.DB_REFUSED) {
                    throw e;
                }
                return false;
            }
        });
    }
}
