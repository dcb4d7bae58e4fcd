package io.lading.cli.project;

import io.lading.cli.output.Printable;
import io.lading.cli.run.RunCommand;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.connection.Connections;
import io.lading.common.dag.Definition;
import io.lading.common.database.Login;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.PipelineTest;
import io.lading.common.definition.Resources;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Suggestions;
import io.lading.selftest.pipelines.JUnitXml;
import io.lading.selftest.pipelines.PipelineTests;
import io.lading.selftest.pipelines.TestResult;
import io.lading.server.operate.NewRun;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Runs each folder of tests/ in a scratch database, and compares the rows with those expected.")
public final class TestCommand extends Subcommand {
    private static final String SCRATCH = "LADING_SCRATCH_DATABASE_";

    @Parameters(paramLabel = "TEST", description = "Default: all.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--junit",
            paramLabel = "FILE",
            description = "Where to write the results as JUnit XML (default: .lading/test-results.xml).")
    @Nullable
    Path junit;

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProject();
        List<String> all = PipelineTests.names(lading.folder());
        if (all.isEmpty()) {
            throw new UsageException(
                    "The project has no tests. Each is a folder under tests/, with files/ or given/, and expected/.");
        }
        names.stream().filter(name -> !all.contains(name)).findFirst().ifPresent(name -> {
            throw new UsageException("There is no test '" + name + "'" + Suggestions.nearest(name, all));
        });
        List<TestResult> results = new ArrayList<>();
        List<String> chosen = names.isEmpty() ? all : names;
        try (Services services = lading.services();
                PipelineTests tests = new PipelineTests(
                        scratchServer(services), services.settings(), lading.folder(), lading.clock())) {
            chosen.stream()
                    .takeWhile(name -> !lading.stop().isRequestedWithin(Duration.ZERO))
                    .forEach(name -> {
                        TestResult result = tests.run(name, test -> wanted(project, test));
                        results.add(result);
                        lading.out().println(Printable.line((result.passed() ? "PASSED  " : "FAILED  ") + name));
                        if (!result.passed()) {
                            lading.out()
                                    .println(Printable.lines(result.trouble().indent(2)));
                        }
                    });
            JUnitXml.write(junit != null ? junit : services.stateFolder().resolve("test-results.xml"), results);
        }
        long passed = results.stream().filter(TestResult::passed).count();
        lading.out().println(passed + " of " + chosen.size() + " passed.");
        return passed == chosen.size() ? 0 : 1;
    }

    private PipelineTests.Wanted wanted(List<Definition> project, PipelineTest test) {
        Definition definition = RunCommand.choose(project, test.pipeline());
        Pipeline pipeline = definition.pipeline();
        new NewRun(test.from(), test.to(), test.parameters(), List.of(), false).check(definition, lading().clock());
        return new PipelineTests.Wanted(
                definition,
                NewRun.window(pipeline, test.from(), test.to(), lading().clock())
                        .orElse(null),
                NewRun.parameters(pipeline, test.parameters(), Map.of()));
    }

    /** Never the project's own: either one that is named for this, or a new embedded one. */
    private Login scratchServer(Services services) {
        Settings settings = services.settings();
        Map<String, String> named = new HashMap<>();
        Stream.of("URL", "USER", "PASSWORD")
                .forEach(part -> named.put(
                        "LADING_DATABASE_" + part, settings.get(SCRATCH + part).orElse("")));
        Login login = Connections.warehouseLogin(
                settings.with(
                        settings.get(SCRATCH + "URL").isPresent()
                                ? named
                                : services.startScratchDatabase(SCRATCH + "URL")),
                lading().folder());
        if (settings.get(SCRATCH + "URL").isPresent()) {
            requireApart(login, settings);
        }
        return new Login(
                login.url(),
                login.user(),
                login.password(),
                SCRATCH + "URL, " + SCRATCH + "USER and " + SCRATCH + "PASSWORD");
    }

    /** SQL that names a database could reach it from any other on its server. */
    private void requireApart(Login scratch, Settings settings) {
        Resources resources = lading().readResources();
        Stream.concat(
                        settings.get(Settings.DATABASE_URL).stream(),
                        resources.connections().values().stream().map(Resources.NamedConnection::url))
                .forEach(url -> {
                    if (isOnServerOf(scratch, url, settings)) {
                        throw new UsageException(
                                SCRATCH
                                        + "URL names a server that the project itself uses, where a test's SQL could reach the real databases. Name another server.");
                    }
                });
    }

    private boolean isOnServerOf(Login scratch, String url, Settings settings) {
        try {
            return new Login(settings.resolve(url, lading().folder()), null, null, "").sharesServerWith(scratch);
        } catch (UsageException e) {
            // A test machine need not know the real addresses.
            return false;
        }
    }
}
