package io.lading.cli.wiring;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.ValueConverter;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Resources;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Shell;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What all subcommands share. */
public abstract class Lading {
    private final Settings settings;
    private final Clock clock;
    private final PrintWriter out;
    private final PrintWriter err;
    private final StopSignal stop;
    private boolean hasReadAll = true;

    @Option(
            names = "-C",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            description = "The project's folder (default: here).")
    @Nullable
    Path project;

    @Option(
            names = "--env",
            paramLabel = "NAME",
            scope = CommandLine.ScopeType.INHERIT,
            description = "One of the environments in lading.yaml (default: LADING_ENV).")
    @Nullable
    String environment;

    protected Lading(Settings settings, Clock clock, PrintWriter out, PrintWriter err, StopSignal stop) {
        this.settings = settings;
        this.clock = clock;
        this.out = out;
        this.err = err;
        this.stop = stop;
    }

    public Path folder() {
        Path given = requireNonNullElse(project, Path.of(""));
        if (!Files.isDirectory(given.toAbsolutePath())) {
            throw new UsageException("There is no folder " + given + ". Name the project's folder with -C.");
        }
        try {
            return given.toRealPath();
        } catch (IOException e) {
            throw new UsageException("Cannot read " + given + ": " + e);
        }
    }

    /** For a command that starts a project. */
    public Path createFolder() {
        try {
            Files.createDirectories(requireNonNullElse(project, Path.of("")).toAbsolutePath());
        } catch (IOException e) {
            throw new UsageException("Cannot create " + project + ": " + e);
        }
        return folder();
    }

    public List<Definition> readProject() {
        List<Definition> definitions = ProjectReader.read(folder(), environment());
        definitions.forEach(definition -> ValueConverter.checkDefaults(definition.pipeline()));
        return definitions;
    }

    /** For work on one pipeline, which a fault in another does not stop. With no name, it needs them all. */
    public List<Definition> readProjectFor(@Nullable String pipeline) {
        try {
            return readProject();
        } catch (UsageException e) {
            List<Definition> sound = readSoundPipelines();
            if (sound.stream().noneMatch(each -> each.pipeline().name().equals(pipeline))) {
                throw e;
            }
            err.println("Another pipeline has a fault, which does not stop " + pipeline + ". See it with: "
                    + commandLine("check"));
            hasReadAll = false;
            return sound;
        }
    }

    /** Those that have no fault of their own. */
    public List<Definition> readSoundPipelines() {
        return ProjectReader.readSound(folder(), environment()).stream()
                .filter(Lading::hasSoundDefaults)
                .toList();
    }

    private static boolean hasSoundDefaults(Definition definition) {
        try {
            ValueConverter.checkDefaults(definition.pipeline());
            return true;
        } catch (UsageException e) {
            return false;
        }
    }

    /** False if pipelines were left out, which must not then be taken for removed. */
    public boolean hasReadAll() {
        return hasReadAll;
    }

    public Resources readResources() {
        return ProjectReader.readResources(folder(), environment());
    }

    public @Nullable String environment() {
        return environment != null ? environment : settings.get("LADING_ENV").orElse(null);
    }

    public Services services() {
        return new Services(folder(), settings.checked(), clock, cause -> {
            if (stop.fail()) {
                err.println(cause);
                stop.request();
            }
        });
    }

    /** A command as the user would type it next. */
    public String commandLine(String arguments) {
        return Shell.word(System.getProperty("lading.command", "lading")) + " " + arguments
                + (project == null ? "" : " -C " + Shell.word(project.toString()))
                + (environment == null ? "" : " --env " + Shell.word(environment));
    }

    /** Whether a line that has been printed can be drawn over. The launcher tells, since Java cannot ask that of the standard error. */
    public boolean isOnTerminal() {
        return Boolean.getBoolean("lading.terminal");
    }

    public Clock clock() {
        return clock;
    }

    public String user() {
        return System.getProperty("user.name");
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public StopSignal stop() {
        return stop;
    }
}
