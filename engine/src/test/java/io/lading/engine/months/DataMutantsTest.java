package io.lading.engine.months;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.Engine;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The harness goes red when a safeguard is taken out, and shrinks the month to a few events. */
class DataMutantsTest {
    private static final int MONTHS = 12;

    @TempDir
    Path folder;

    @Test
    void aPositionThatMovesPastAnOpenTransaction() throws Exception {
        assertThat(report(
                        Scenario.WATERMARK_MERGE,
                        new Mutant(
                                "sources",
                                "io.lading.sources.jdbc.OpenTransactions",
                                "return listed;",
                                "return Optional.of(List.of());")))
                .contains("TRANSACTION_LEFT_OPEN", "LATE_COMMIT", "missing");
    }

    @Test
    void aLateFileThatWins() throws Exception {
        assertThat(report(
                        Scenario.FILES_MERGE,
                        new Mutant(
                                "engine",
                                "io.lading.engine.lifecycle.DeliveryOrder",
                                "return byDate < 0;",
                                "return false;")))
                .contains("FILE_LATE", "missing");
    }

    @Test
    void aGrownFileThatIsReadFromItsFirstRow() throws Exception {
        assertThat(report(
                        Scenario.FILES_APPEND,
                        new Mutant(
                                "sources",
                                "io.lading.sources.files.Arrivals",
                                "hasGrown(file, before, checkNotCancelled)",
                                "false")))
                .contains("FILE_GROWN", "extra");
    }

    @Test
    void aNewTargetThatKeepsTheOldPosition() throws Exception {
        assertThat(report(
                        Scenario.WATERMARK_APPEND_BY_KEY,
                        new Mutant(
                                "engine",
                                "io.lading.engine.write.TargetIdentity",
                                "this == MISSING || this == NEW_AND_EMPTY",
                                "this == MISSING")))
                .contains("TARGET_RECREATED");
    }

    @Test
    void anUndoThatPutsNoDeletedRowBack() throws Exception {
        assertThat(report(
                        Scenario.EXTRACTS_MERGE_WITH_DELETES,
                        new Mutant(
                                "engine",
                                "io.lading.engine.undo.Restorer",
                                "default -> putBack(chunk, batch);",
                                "default -> {}"),
                        true))
                .contains("rows after an undo");
    }

    private String report(Scenario scenario, Mutant mutant) throws Exception {
        return report(scenario, mutant, false);
    }

    private String report(Scenario scenario, Mutant mutant, boolean witnessed) throws Exception {
        int[] seeds = IntStream.iterate(1, seed -> seed + 1)
                .filter(seed -> Month.of(seed).scenario() == scenario)
                .limit(MONTHS)
                .toArray();
        String report = mutant.firstFailure(folder, Engine.postgres(), witnessed, seeds);
        assertThat(report).containsPattern(", [1-8] events: ");
        return report;
    }
}
