package io.lading.cli;

import static java.util.Objects.requireNonNullElse;

import io.lading.cli.ledger.CheckpointCommand;
import io.lading.cli.ledger.MigrateCommand;
import io.lading.cli.ledger.PruneCommand;
import io.lading.cli.project.ApplyCommand;
import io.lading.cli.project.CheckCommand;
import io.lading.cli.project.DoctorCommand;
import io.lading.cli.project.ImportCommand;
import io.lading.cli.project.InitCommand;
import io.lading.cli.project.PlanCommand;
import io.lading.cli.query.FilesCommand;
import io.lading.cli.query.RejectsCommand;
import io.lading.cli.query.ReportCommand;
import io.lading.cli.query.SqlCommand;
import io.lading.cli.query.TraceCommand;
import io.lading.cli.run.BackfillCommand;
import io.lading.cli.run.CancelCommand;
import io.lading.cli.run.PauseCommand;
import io.lading.cli.run.ReprocessCommand;
import io.lading.cli.run.ResumeCommand;
import io.lading.cli.run.RunCommand;
import io.lading.cli.run.SkipCommand;
import io.lading.cli.run.StatusCommand;
import io.lading.cli.serve.CoordinatorCommand;
import io.lading.cli.serve.DevCommand;
import io.lading.cli.serve.WorkerCommand;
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
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command, and what all its subcommands share. */
@Command(
        name = "lading",
        description = "Loads a warehouse exactly once, and accounts for every row.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Lading.Version.class,
        subcommands = {
            RunCommand.class,
            ResumeCommand.class,
            ReprocessCommand.class,
            CancelCommand.class,
            SkipCommand.class,
            BackfillCommand.class,
            PauseCommand.Pause.class,
            PauseCommand.Unpause.class,
            StatusCommand.class,
            ReportCommand.class,
            FilesCommand.class,
            RejectsCommand.class,
            TraceCommand.class,
            SqlCommand.class,
            InitCommand.class,
            ImportCommand.class,
            CheckCommand.class,
            PlanCommand.class,
            DoctorCommand.class,
            ApplyCommand.class,
            CheckpointCommand.class,
            PruneCommand.class,
            DevCommand.class,
            CoordinatorCommand.class,
            WorkerCommand.class,
            MigrateCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class
        })
public final class Lading {
    private final Settings settings;
    private final PrintWriter out;
    private final PrintWriter err;
    private final StopSignal stop;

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

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"lading " + Lading.class.getPackage().getImplementationVersion()};
        }
    }

    Lading(Settings settings, PrintWriter out, PrintWriter err, StopSignal stop) {
        this.settings = settings;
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

    public Resources readResources() {
        return ProjectReader.readResources(folder(), environment());
    }

    public @Nullable String environment() {
        return environment != null ? environment : settings.get("LADING_ENV").orElse(null);
    }

    public Services services() {
        return new Services(folder(), settings.checked());
    }

    /** A command as the user would type it next. */
    public String commandLine(String arguments) {
        return Shell.word(System.getProperty("lading.command", "lading")) + " " + arguments
                + (project == null ? "" : " -C " + Shell.word(project.toString()))
                + (environment == null ? "" : " --env " + Shell.word(environment));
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
