package io.lading.worker.attempt;

import static java.util.stream.Collectors.joining;

import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.ForeignWords;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.LadingException;
import io.lading.common.lineage.Dataset;
import io.lading.common.settings.Secrets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * What an attempt may say. All text that leaves it, for the control store or the log, passes through here.
 *
 * <p>Lading's own messages mask a value where they quote it. Nobody can tell where the values are in another's, so a step that
 * may meet a sensitive one keeps only the part of such a message that cannot hold any.
 */
record Disclosure(ControlStore store, Assignment assignment) {
    private static final String WITHHELD = " Values are masked, since this step may meet sensitive ones.";

    /** An error's message, or for a fault in Lading itself its class too. */
    String of(Throwable error) {
        String whole = error instanceof LadingException known ? known.getMessage() : error.toString();
        String masked = whole;
        for (Throwable cause : ExceptionUtils.getThrowableList(error)) {
            String words = cause.getMessage();
            if (words == null || words.isEmpty()) {
                continue;
            }
            if (cause instanceof DatabaseException refusal) {
                masked = masked.replace(words, refusal.withoutValues().orElse(words));
            } else if (cause instanceof RuntimeException && !(cause instanceof LadingException)) {
                masked = masked.replace(words, ForeignWords.opening(words));
            }
        }
        return Secrets.redact(masked.equals(whole) || !meetsSensitiveValues() ? whole : masked + WITHHELD);
    }

    /** A stack trace for the log. */
    String traceOf(Throwable error) {
        if (!meetsSensitiveValues()) {
            return Secrets.redact(ExceptionUtils.getStackTrace(error));
        }
        return ExceptionUtils.getThrowableList(error).stream()
                .map(cause -> Stream.concat(
                                Stream.of(cause.getClass().getName()),
                                Stream.of(cause.getStackTrace()).map(frame -> "\tat " + frame))
                        .collect(joining("\n")))
                .collect(joining("\nCaused by: "));
    }

    /** How a package, a job or a command ended. The lines after the first are its own. */
    String ofRemote(String message) {
        String first = StringUtils.substringBefore(message, '\n');
        return Secrets.redact(first) + ofOutput(message.substring(first.length()));
    }

    String ofOutput(String lines) {
        boolean isCommand = assignment.node().work() instanceof Node.UserSql sql
                && sql.step().action() instanceof SqlStep.Command;
        return lines.isEmpty() || !meetsSensitiveValues()
                ? Secrets.redact(lines)
                : (isCommand ? " Its output is not kept." : " Its messages are in the SSIS catalog.") + WITHHELD;
    }

    /** The files, or the bounds in a source, that a load reads. */
    String ofSource(String description) {
        return assignment.node().work() instanceof Node.LoadPart part
                        && part.load().masksPosition()
                ? part.load().source().label() + ", from " + Column.MASK + " to " + Column.MASK
                : Secrets.redact(description);
    }

    /** For Lading's own words. */
    String of(String words) {
        return Secrets.redact(words);
    }

    /** Asked only when it matters, since it may read the other pipelines. */
    private boolean meetsSensitiveValues() {
        Node node = assignment.node();
        Definition definition = assignment.definition();
        // What a step's SQL touches is not always known.
        if (node.work() instanceof Node.LoadPart part
                ? part.load().hasSensitiveColumn()
                : definition.pipeline().loads().stream().anyMatch(Load::hasSensitiveColumn)) {
            return true;
        }
        List<String> steps = node.work() instanceof Node.LoadPart part
                ? Node.LoadPart.allOf(part.load()).stream()
                        .map(Node.LoadPart::stepName)
                        .toList()
                : List.of(node.name());
        Set<String> tables = steps.stream()
                .map(definition.dag()::access)
                .flatMap(access -> Stream.concat(access.reads().stream(), access.writes().stream()))
                .map(table -> Dataset.of(table).name())
                .collect(Collectors.toSet());
        try {
            return Stream.concat(
                            Stream.of(definition),
                            store.pipelines().applied().stream().map(Applied::definition))
                    .flatMap(each -> each.pipeline().loads().stream())
                    .anyMatch(load -> load.hasSensitiveColumn()
                            && tables.contains(load.target().table().identity()));
        } catch (LadingException e) {
            return true;
        }
    }
}
