package io.lading.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Project;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.settings.Settings;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class HelpTest {
    @TempDir
    Path folder;

    @Test
    void eachCommandsHelpEndsWithAnExampleThatItTakes() {
        assertThat(examplesOf(parser())).hasSizeGreaterThan(35).allSatisfy(example -> {
            String[] words = Pattern.compile("\"[^\"]*\"|\\S+")
                    .matcher(example.replaceFirst(" > .*", ""))
                    .results()
                    .skip(1)
                    .map(MatchResult::group)
                    .toArray(String[]::new);
            assertThat(parser(words).parseArgs(words).unmatched()).isEmpty();
        });
    }

    @Test
    void anUnknownCommandIsAnErrorAlsoWithHelp() {
        Project project = new Project(folder);
        project.lading("rnu").isRefused("There is no command 'rnu'; did you mean 'run'?");
        project.lading("rnu", "--help").isRefused("'rnu'");
        project.lading("checkpoint", "shwo", "-h").isRefused("'shwo'");
        project.lading("help", "rnu").isRefused("'rnu'");
        assertThat(project.lading("run", "nightly", "--help").succeeds().out()).contains("Example:");
    }

    private static List<String> examplesOf(CommandLine command) {
        String example = StringUtils.substringAfter(command.getUsageMessage(), "Example:")
                .strip();
        assertThat(example).startsWith(command.getCommandSpec().qualifiedName());
        return Stream.concat(
                        Stream.of(example),
                        command.getSubcommands().values().stream().flatMap(each -> examplesOf(each).stream()))
                .toList();
    }

    private static CommandLine parser(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return new RootCommand(new Settings(Map.of()), Clock.systemUTC(), nowhere, nowhere, new StopSignal())
                .parserFor(arguments);
    }
}
