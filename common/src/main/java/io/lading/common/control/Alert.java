package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Window;
import io.lading.common.text.Sha256;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person should hear of.
 *
 * @param incident equal, within a kind and a pipeline, for as long as the trouble is the same
 * @param command the one to go on with
 */
public record Alert(Kind kind, String incident, Subject subject, String message, String command) {

    public enum Kind {
        RUN_FAILED("a run failed"),
        MISSED_SCHEDULE("its schedule was missed"),
        LATE_FILE("a file is late"),
        ROW_COUNT("a row count is unusual"),
        SEVERE_REJECTS("many rows were rejected"),
        UNEXPECTED_COLUMN("a file has a new column"),
        GONE_TABLE("a source's table is gone"),
        GONE_COLUMN("a source's column is gone"),
        CHECK_WARNING("a step's check does not hold"),
        TABLE_DIFFERS("a table is not proven"),
        UNREADABLE_KEY("a rejected row has no readable key"),
        LATE_VERSION("facts may have the key of the wrong version"),
        OPEN_TRANSACTION("a transaction in a source stays open"),
        STALE_RUN("a run is overdue"),
        STALE_TABLE("a table is stale"),
        NO_WORKER("steps wait with no worker"),
        UNWATCHED_FILES("files cannot be watched"),
        UNWRITTEN_TABLE("nothing writes its trigger's table"),
        UNUSABLE_MESSAGE("its trigger got a message that it cannot use"),
        UNREAD_TOPIC("its trigger's topic is not being read"),
        UNREADABLE_DEFINITION("its stored definition cannot be read");

        private final String headline;

        Kind(String headline) {
            this.headline = headline;
        }

        public String headline() {
            return headline;
        }
    }

    /** What it concerns. The source is the files, or the part of a source, that were read. */
    public record Subject(
            Definition definition,
            Path folder,
            @Nullable Long batchId,
            @Nullable String step,
            @Nullable String source) {
        public static Subject of(Applied applied) {
            return new Subject(applied.definition(), applied.folder(), null, null, null);
        }

        public static Subject of(Run run, Definition definition) {
            Window window = run.values().window();
            return new Subject(
                    definition,
                    run.projectFolder(),
                    run.batchId(),
                    null,
                    window == null ? null : "window " + definition.pipeline().spell(window));
        }

        public Subject at(@Nullable String stepName, @Nullable String read) {
            return new Subject(
                    definition,
                    folder,
                    batchId,
                    stepName,
                    read == null || source == null ? (read == null ? source : read) : read + "; " + source);
        }

        /** With what the step's load has said that it reads, or else with its declared source. */
        public Subject atStep(@Nullable String stepName, Map<String, String> sources) {
            if (stepName == null
                    || !(definition.dag().node(stepName).map(Node::work).orElse(null) instanceof Node.LoadPart part)) {
                return at(stepName, null);
            }
            return at(
                    stepName,
                    Stream.of(Node.Part.LOAD, Node.Part.VALIDATE, Node.Part.STAGE)
                            .flatMap(each -> Stream.ofNullable(
                                    sources.get(each.stepName(part.load().name()))))
                            .findFirst()
                            .orElse(part.load().source().label()));
        }

        /** The arguments are those of the command to go on with. */
        public Alert alert(Kind kind, String incident, String message, String arguments) {
            return new Alert(kind, incident, this, message, definition.command(folder, arguments));
        }
    }

    String key() {
        return Sha256.of(kind + " " + subject.definition().pipeline().name() + " " + incident);
    }
}
