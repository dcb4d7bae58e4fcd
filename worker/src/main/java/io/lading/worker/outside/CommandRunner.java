package io.lading.worker.outside;

import io.lading.common.concurrent.Background;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.database.Batch;
import io.lading.common.database.Session;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.Template;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Sha256;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.StepContext;
import io.lading.worker.ledger.StepMarks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.slf4j.LoggerFactory;

/** Runs a program with no shell, and with none of this process's secrets. */
public final class CommandRunner {
    private static final Duration CANCEL_PAUSE = Duration.ofMillis(100);
    private static final Duration TO_END = Duration.ofSeconds(5);
    private static final Duration TO_DRAIN = Duration.ofSeconds(1);
    /** What programs need to run at all. */
    private static final Pattern INHERITED = Pattern.compile(
            "(?i)PATH|PATHEXT|HOME|USER|LOGNAME|LANG|LC_\\w+|TZ|TMPDIR|TEMP|TMP|JAVA_HOME|SystemRoot|SystemDrive|windir|ComSpec|USERPROFILE|APPDATA|LOCALAPPDATA|ProgramData|ProgramFiles");

    private final Session session;
    private final Fences fences;
    private final StepMarks marks;
    private final SqlStep.Command command;
    private final ZoneId zone;
    private final Settings settings;
    private final OutputTail output = new OutputTail();

    public CommandRunner(
            StepContext context, StepMarks marks, SqlStep.Command command, ZoneId zone, Settings settings) {
        this.session = context.session();
        this.fences = context.fences();
        this.marks = marks;
        this.command = command;
        this.zone = zone;
        this.settings = settings;
    }

    public static LadingException notAllowed() {
        return new LadingException(
                ErrorCode.PERMISSION_MISSING,
                "This cluster's workers run no commands. Its operator can allow them with " + Settings.ALLOW_COMMANDS
                        + "=true on each worker.");
    }

    /** The end of what it has printed, on lines of its own. */
    public String output() {
        return output.text();
    }

    public Result run() {
        marks.keepOtherCopiesAway();
        Optional<StepMarks.Mark> mark = marks.read();
        if (mark.filter(StepMarks.Mark::done).isPresent()) {
            return new Result(Outcome.COMPLETED, null, null);
        }
        mark.map(StepMarks.Mark::execution).ifPresent(CommandRunner::endLeftover);
        ProcessBuilder builder = builder();
        fences.commit(marks.begin());
        int status = await(start(builder));
        if (status == 0) {
            fences.commit(marks.done(new Batch(), 0));
        }
        return new Result(
                status == 0 ? Outcome.COMPLETED : Outcome.FAILED,
                null,
                command.arguments().get(0).text() + " has ended with status " + status + "." + output());
    }

    private ProcessBuilder builder() {
        Path folder = marks.run().projectFolder();
        List<String> arguments =
                new ArrayList<>(command.arguments().stream().map(this::argument).toList());
        if (arguments.get(0).contains("/")) {
            // Java would look for it from this process's folder on some systems, and from the child's on others.
            arguments.set(0, folder.resolve(arguments.get(0)).toString());
        }
        ProcessBuilder builder =
                new ProcessBuilder(arguments).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> !INHERITED.matcher(name).matches());
        command.environment().forEach((name, value) -> builder.environment()
                .put(
                        name,
                        withoutNul(
                                Settings.isReference(value.text())
                                        ? settings.resolveSecret(value.text(), folder)
                                        : fill(value))));
        return builder;
    }

    /** A value of the run must not pass for an option. */
    private String argument(Template written) {
        String text = withoutNul(fill(written));
        if (written.text().startsWith("{")
                && text.matches("(?s)-(?!\\d+(\\.\\d+)?$).*")
                && !command.arguments()
                        .subList(0, command.arguments().indexOf(written))
                        .contains(new Template("--"))) {
            throw new UsageException(written.text()
                    + " begins with a hyphen in this run, so the program could take it for an option. Write it as --name="
                    + written.text() + ", after a --, or in 'env'.");
        }
        return text;
    }

    private String fill(Template text) {
        return text.fill(marks.run().values(), zone, Template.MOMENT, value -> value);
    }

    private static String withoutNul(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new UsageException("A command can be given no value that holds the character NUL.");
        }
        return text;
    }

    private Process start(ProcessBuilder builder) {
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException e) {
            throw new LadingException(
                    ErrorCode.LOCAL_FAILURE,
                    "Cannot start " + command.arguments().get(0).text() + " on this worker: "
                            + ExceptionUtils.getRootCause(e).getMessage()
                            + ". A path starts at the project's folder, and a bare name is looked for on the PATH.",
                    e);
        }
    }

    private int await(Process process) {
        Thread reader = Background.threads("command-output").newThread(() -> {
            try (InputStream printed = process.getInputStream()) {
                printed.transferTo(output);
            } catch (IOException e) {
                LoggerFactory.getLogger(CommandRunner.class).debug("A command's output has ended", e);
            }
        });
        reader.start();
        try {
            fences.commit(marks.begin(identity(process.toHandle())));
            while (!process.waitFor(CANCEL_PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                session.checkNotCancelled();
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LadingException(ErrorCode.STOPPED, "interrupted while waiting for a command", e);
        } finally {
            end(process.toHandle());
            // A child that it has left behind may hold the output open.
            Background.join(reader, TO_DRAIN);
        }
    }

    /** With all that it has started: first by asking, then by force. */
    private static void end(ProcessHandle process) {
        List<ProcessHandle> all = Stream.concat(Stream.of(process), process.descendants())
                .filter(ProcessHandle::isAlive)
                .toList();
        all.forEach(ProcessHandle::destroy);
        CompletableFuture.allOf(all.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, TO_END.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        all.stream()
                .flatMap(each -> Stream.concat(Stream.of(each), each.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    /** A program outlives a worker that is killed. */
    private static void endLeftover(String identity) {
        ProcessHandle.of(NumberUtils.toLong(StringUtils.substringBefore(identity, ' '), -1))
                .filter(process -> identity(process).equals(identity))
                .ifPresent(CommandRunner::end);
    }

    /** Its id alone may be another's by now, or on another machine. */
    private static String identity(ProcessHandle process) {
        return process.pid() + " "
                + process.info().startInstant().map(Instant::toString).orElseGet(() -> UUID.randomUUID()
                        .toString()) + " "
                + Sha256.of(String.valueOf(SystemUtils.getHostName())).substring(0, 16);
    }
}
