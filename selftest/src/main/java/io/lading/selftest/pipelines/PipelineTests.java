package io.lading.selftest.pipelines;

import io.lading.common.connection.Dialects;
import io.lading.common.control.RunStatus;
import io.lading.common.dag.Definition;
import io.lading.common.database.Database;
import io.lading.common.database.Login;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.PipelineTest;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.Window;
import io.lading.common.definition.yaml.TestReader;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import io.lading.selftest.bench.EndedRun;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a project's tests on a scratch server, each in databases of its own. */
public final class PipelineTests implements AutoCloseable {
    public static final String FOLDER = "tests";

    private final Login server;
    private final Settings settings;
    private final Path project;
    private final Clock clock;
    private final Database administration;

    /** The run that a test asks for. */
    public record Wanted(Definition definition, @Nullable Window window, Map<String, String> parameters) {}

    /** @param settings only the names of Lading's schemas are taken from them */
    public PipelineTests(Login server, Settings settings, Path project, Clock clock) {
        this.server = server;
        this.settings = settings;
        this.project = project;
        this.clock = clock;
        this.administration = Dialects.open(server, new Settings(Map.of()), 1);
    }

    public static List<String> names(Path project) {
        File[] folders = project.resolve(FOLDER)
                .toFile()
                .listFiles(file -> file.isDirectory() && !file.getName().startsWith("."));
        return folders == null
                ? List.of()
                : Stream.of(folders).map(File::getName).sorted().toList();
    }

    public TestResult run(String name, Function<PipelineTest, Wanted> choose) {
        Instant start = clock.instant();
        List<String> failures = List.of();
        String error = null;
        try {
            PipelineTest test = TestReader.read(project, FOLDER + "/" + name);
            failures = run(project.resolve(FOLDER).resolve(name), choose.apply(test), test.fails());
        } catch (LadingException e) {
            error = Secrets.redact(e.getMessage());
        }
        return new TestResult(name, Duration.between(start, clock.instant()).toMillis() / 1000.0, failures, error);
    }

    @Override
    public void close() {
        administration.close();
    }

    private List<String> run(Path folder, Wanted wanted, @Nullable String fails) {
        Definition definition = wanted.definition();
        if (fails == null && TableFile.in(folder, "expected", definition).isEmpty()) {
            throw new UsageException(
                    "It expects nothing. Give it expected/TABLE.csv, or 'fails' in its " + PipelineTest.FILE + ".");
        }
        requireOwnFiles(wanted);
        try (Sandbox sandbox = new Sandbox(server, administration, settings, folder, clock)) {
            Helpers helpers = new Helpers(sandbox, definition);
            helpers.setUp();
            EndedRun run = sandbox.run(definition, Expectations.FILES, wanted.window(), wanted.parameters());
            boolean completed = run.status() == RunStatus.COMPLETED;
            if (fails == null ? !completed : completed || !run.failures().contains(fails)) {
                return List.of((fails == null ? "" : "The run was to fail with '" + fails + "'. ")
                        + (completed
                                ? "It completed."
                                : "The run failed. " + run.failures().replaceFirst("\nSee them with: .*", "")));
            }
            return new Expectations(sandbox, definition, helpers).check(run, completed);
        }
    }

    /** A path could lead out of the test's folder, to the real files. */
    private static void requireOwnFiles(Wanted wanted) {
        for (SqlStep step : wanted.definition().pipeline().steps()) {
            if (step.options().enabled()
                    && step.action() instanceof SqlStep.Export export
                    && export.under("/").file().text().contains("/../")) {
                throw new UsageException("The export '" + step.name()
                        + "' has .. in its path, which could lead out of the test's folder.");
            }
        }
        for (Load load : wanted.definition().pipeline().loads()) {
            if (load.options().enabled()
                    && load.source() instanceof FileSource files
                    && files.under(Expectations.FILES)
                            .pattern()
                            .glob(
                                    wanted.window(),
                                    wanted.definition().pipeline().zone(),
                                    wanted.parameters())
                            .contains("/../")) {
                throw new UsageException("The files of '" + load.name()
                        + "' have .. in their path, which could lead out of the test's folder.");
            }
        }
    }
}
