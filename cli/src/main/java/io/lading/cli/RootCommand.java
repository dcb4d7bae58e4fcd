package io.lading.cli;

import io.lading.cli.ledger.CheckpointCommand;
import io.lading.cli.ledger.MigrateCommand;
import io.lading.cli.ledger.PruneCommand;
import io.lading.cli.project.ApplyCommand;
import io.lading.cli.project.CheckCommand;
import io.lading.cli.project.DoctorCommand;
import io.lading.cli.project.ImportCommand;
import io.lading.cli.project.InitCommand;
import io.lading.cli.project.PlanCommand;
import io.lading.cli.project.SelfTestCommand;
import io.lading.cli.project.TestCommand;
import io.lading.cli.query.FilesCommand;
import io.lading.cli.query.RejectsCommand;
import io.lading.cli.query.ReportCommand;
import io.lading.cli.query.SqlCommand;
import io.lading.cli.query.StatementCommand;
import io.lading.cli.query.TraceCommand;
import io.lading.cli.run.BackfillCommand;
import io.lading.cli.run.CancelCommand;
import io.lading.cli.run.PauseCommand;
import io.lading.cli.run.ReprocessCommand;
import io.lading.cli.run.ResumeCommand;
import io.lading.cli.run.RunCommand;
import io.lading.cli.run.SkipCommand;
import io.lading.cli.run.StatusCommand;
import io.lading.cli.run.UndoCommand;
import io.lading.cli.run.VerifyCommand;
import io.lading.cli.serve.CoordinatorCommand;
import io.lading.cli.serve.DevCommand;
import io.lading.cli.serve.WorkerCommand;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.settings.Settings;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command and its subcommands, in the order of the help. */
@Command(
        name = "lading",
        description = "Loads a warehouse exactly once, and accounts for every row.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = RootCommand.Version.class)
final class RootCommand extends Lading {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            ResumeCommand.class,
            ReprocessCommand.class,
            CancelCommand.class,
            SkipCommand.class,
            BackfillCommand.class,
            VerifyCommand.class,
            UndoCommand.class,
            PauseCommand.Pause.class,
            PauseCommand.Unpause.class,
            StatusCommand.class,
            ReportCommand.class,
            FilesCommand.class,
            StatementCommand.class,
            RejectsCommand.class,
            TraceCommand.class,
            SqlCommand.class,
            InitCommand.class,
            ImportCommand.class,
            CheckCommand.class,
            PlanCommand.class,
            TestCommand.class,
            DoctorCommand.class,
            SelfTestCommand.class,
            ApplyCommand.class,
            CheckpointCommand.class,
            PruneCommand.class,
            DevCommand.class,
            CoordinatorCommand.class,
            WorkerCommand.class,
            MigrateCommand.class);

    /** They speak of all the others. */
    private static final List<Class<?>> GUIDES = List.of(CompletionCommand.class, CommandLine.HelpCommand.class);

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"lading " + RootCommand.class.getPackage().getImplementationVersion()};
        }
    }

    RootCommand(Settings settings, Clock clock, PrintWriter out, PrintWriter err, StopSignal stop) {
        super(settings, clock, out, err, stop);
    }

    /** Setting up every command takes longer than some take to run, so where the first word names one, it is the only one. */
    CommandLine parserFor(String[] arguments) {
        CommandLine parser = new CommandLine(this);
        COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .findFirst()
                .map(Stream::<Class<?>>of)
                .orElseGet(() -> Stream.concat(COMMANDS.stream(), GUIDES.stream()))
                .forEach(parser::addSubcommand);
        addExamples(parser);
        return parser;
    }

    private static void addExamples(CommandLine command) {
        CommandLine.Model.CommandSpec spec = command.getCommandSpec();
        spec.usageMessage()
                .footerHeading("%nExample:%n")
                .footer(ResourceBundle.getBundle("io.lading.cli.examples")
                        .getString(spec.qualifiedName("."))
                        .indent(2)
                        .stripTrailing());
        command.getSubcommands().values().forEach(RootCommand::addExamples);
    }
}
