package io.lading.cli;

import io.lading.cli.output.Printable;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import io.lading.common.text.Suggestions;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.Set;
import java.util.TimeZone;
import java.util.logging.LogManager;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;

/** The entry point: exit status 0 for completed, 1 for failed, 2 for a wrong call or definition. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Drivers pass times through the default zone.
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        // Drivers log there what they also throw.
        LogManager.getLogManager().reset();
        StopSignal stop = StopSignal.onShutdown();
        int status;
        try {
            status = run(arguments, new Settings(System.getenv()), writer(System.out), writer(System.err), stop);
        } finally {
            stop.stopped();
        }
        System.exit(status);
    }

    public static int run(String[] arguments, Settings settings, PrintWriter out, PrintWriter err, StopSignal stop) {
        CommandLine command = new RootCommand(settings, Clock.systemUTC(), out, err, stop)
                .parserFor(arguments)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Main::execute)
                .setParameterExceptionHandler((error, given) -> {
                    explain(error, err);
                    err.println(
                            "See: " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((error, failed, parsed) -> {
                    if (!(error instanceof LadingException known)) {
                        throw error;
                    }
                    err.println(Printable.lines(Secrets.redact(known.getMessage())));
                    return error instanceof UsageException ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
                });
        try {
            return command.execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** The parser lets any word pass beside --help, so a mistyped command would look like a good one. */
    private static int execute(CommandLine.ParseResult parsed) {
        for (CommandLine.ParseResult part = parsed; part != null; part = part.subcommand()) {
            if (!part.unmatched().isEmpty()) {
                throw new CommandLine.UnmatchedArgumentException(
                        part.commandSpec().commandLine(), part.unmatched());
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static void explain(CommandLine.ParameterException error, PrintWriter err) {
        Set<String> commands = error.getCommandLine().getSubcommands().keySet();
        if (error instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.isUnknownOption()
                && !unmatched.getUnmatched().isEmpty()
                && !commands.isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            err.println("There is no command '" + word + "'"
                    + StringUtils.defaultIfEmpty(Suggestions.nearest(word, commands), "."));
            return;
        }
        err.println(error.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(error, err);
    }

    private static PrintWriter writer(PrintStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }
}
