package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.Barrier;
import io.lading.engine.support.Io;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deliveries have one order and one identity, whichever run meets them, archived or not. */
class DeliveryOrderTest extends LoadContract {
    private static final String MERGE = "mode: merge, key: [id]";
    private static final String ARCHIVE = ", archive: done";
    private static final String WINDOW = "mode: window, column: day";
    private static final String[] JUNE = {"--from", "2025-06-01", "--to", "2025-07-01"};

    private Instant arrival = Instant.now().minus(Duration.ofDays(1));

    @ParameterizedTest
    @ValueSource(strings = {"", ARCHIVE})
    void aFileThatHasGrownGivesOnlyItsNewRows(String archive) {
        items(archive, "mode: append");
        arrives("log.csv", "1,a\n2,b\n");
        run().succeeds();
        arrives("log.csv", "1,a\n2,b\n3,c");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        arrives("log.csv", "1,a\n2,b\n3,cut\n4,d\n");
        run().fails("ended inside line 4", "run --force");
        warehouse.execute("DELETE FROM dw.items WHERE id = 3");
        run("--force").succeeds();
        assertThat(rows()).isEqualTo("1|a 2|b 3|cut 4|d");
        assertThat(run("--force").succeeds().notes()).contains("--force does not apply");
    }

    @Test
    void oldContentUnderALaterNumberIsAChangeButACopyIsNot() {
        items("", MERGE);
        for (String[] file : new String[][] {
            {"status_0101.csv", "open"}, {"status_0102.csv", "closed"}, {"status_0101 (1).csv", "open"}
        }) {
            arrives(file[0], "1," + file[1] + "\n");
            run().succeeds();
        }
        assertThat(rows()).isEqualTo("1|closed");
        arrives("status_0103.csv", "1,open\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("1|open");
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"p_20261201.csv, p_20261202.csv, p_20261203.csv, false", "p_7.csv, p_8.csv, p_9.csv, true"})
    void aLateFileSetsNothingBack(String first, String late, String last, boolean archived) {
        items(archived ? ARCHIVE : "", MERGE);
        arrives(first, "1,100\n");
        arrives(last, "1,300\n");
        run().succeeds();
        arrives(late, "1,200\n2,200\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("1|300 2|200");
        assertThat(run().succeeds().counts()).isEmpty();
        // A correction is the latest word, whatever its name.
        arrives(first, "1,101\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("1|101 2|200");
    }

    @Test
    void aLateFileStopsOnlyIfItWouldOverwriteRowsOfOneThatIsGone() {
        items("", MERGE);
        arrives("p_20261203.csv", "1,300\n");
        run().succeeds();
        project.remove("inbox/p_20261203.csv");
        arrives("p_20261201.csv", "2,100\n1,300\n");
        run().succeeds();
        arrives("p_20261202.csv", "1,200\n");
        run().fails("p_20261202.csv has come late", "p_20261203.csv");
        arrives("p_20261203.csv", "1,300\n");
        resume().succeeds();
        assertThat(rows()).isEqualTo("1|300 2|100");
    }

    @ParameterizedTest
    @CsvSource({"arrival, new, true", "name, old, true", "arrival, new, false", "name, old, false"})
    void whereNameAndArrivalDisagreeItAsks(String order, String winner, boolean runsBetween) {
        items("", MERGE);
        arrives("p_1231.csv", "1,old\n");
        if (runsBetween) {
            run().succeeds();
        }
        arrives("p_0101.csv", "1,new\n");
        run().fails("p_0101.csv came after inbox/p_1231.csv", "order: name");
        items(", order: " + order, MERGE);
        resume().succeeds();
        assertThat(rows()).isEqualTo("1|" + winner);
    }

    @Test
    void namesThatSayNothingGoByArrivalAndAnOrderThatChangesNothingIsNoStop() {
        items("", MERGE);
        arrives("f3a.csv", "1,old\n");
        arrives("b7c.csv", "1,new\n");
        arrives("p_1231.csv", "2,a\n");
        arrives("p_0101.csv", "3,b\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("1|new 2|a 3|b");
    }

    @Test
    void aColumnMayTellTheLaterRow() {
        items(", order: word", MERGE);
        arrives("a.csv", "1,5\n2,5\n3,9\n");
        arrives("b.csv", "3,1\n");
        run().succeeds();
        arrives("c.csv", "1,4\n2,6\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 2, superseded 1, updated 1");
        assertThat(rows()).isEqualTo("1|5 2|6 3|9");
    }

    @Test
    void anAppendKeepsAKeysFirstRowInOneRunAsAcrossTwo() {
        items("", "mode: append, key: [id]");
        arrives("a.csv", "1,first\n");
        arrives("b.csv", "1,second\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("1|first");
    }

    @ParameterizedTest
    @CsvSource({"all, 1|north 2|south", "newest, 2|south"})
    void aFurtherFileForAWindowIsAPartOrACorrection(String pick, String expected) {
        days(ARCHIVE);
        project.write("inbox/north.csv", "id,word,day\n1,north,2025-06-01\n");
        run(JUNE).succeeds();
        project.write("inbox/south.csv", "id,word,day\n2,south,2025-06-01\n");
        run(JUNE).fails("pick: all", "pick: newest");
        assertThat(rows()).isEqualTo("1|north");
        days(ARCHIVE + ", pick: " + pick);
        resume().succeeds();
        assertThat(rows()).isEqualTo(expected);
    }

    @Test
    void aCorrectedPartOfAWindowKeepsTheOthersAndACutOffOneIsStopped() {
        days(ARCHIVE);
        project.write("inbox/north.csv", "id,word,day\n" + "1,north,2025-06-01\n".repeat(99));
        project.write("inbox/south.csv", "id,word,day\n2,south,2025-06-01\n");
        run(JUNE).succeeds();
        project.write("inbox/south.csv", "id,word,day\n2,other,2025-06-01\n");
        assertThat(run(JUNE).succeeds().counts()).isEqualTo("staged 100, inserted 100, deleted 100");
        project.write("inbox/north.csv", "id,word,day\n" + "1,north,2025-06-01\n".repeat(4));
        run(JUNE).fails("lacks 95 of the 100 rows", "max_deleted");
    }

    @ParameterizedTest
    @CsvSource({"e_20261201.csv, e_20261202.csv, ''", "x.csv, a.csv, ', pick: newest'"})
    void theNewerExtractStays(String older, String newer, String pick) {
        items(ARCHIVE + pick, "mode: replace");
        arrives(older, "1,old\n");
        arrives(newer, "1,new\n");
        run().succeeds();
        assertThat(run().succeeds().notes()).contains("passed over: inbox/" + older);
        assertThat(rows()).isEqualTo("1|new");
    }

    @Test
    void aLaterFileIsAWholeExtractAndOneThatIsHalfArchivedIsNot() throws IOException {
        items(ARCHIVE, "mode: replace");
        arrives("a.csv", "1,a\n");
        arrives("b.csv", "2,b\n");
        run().succeeds();
        Files.move(project.folder().resolve("done/b.csv"), project.folder().resolve("inbox/.lading-moving.b.csv"));
        run().succeeds();
        run().succeeds();
        assertThat(rows()).isEqualTo("1|a 2|b");
        assertThat(project.folder().resolve("inbox")).isEmptyDirectory();
        arrives("c.csv", "3,c\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("3|c");
    }

    @Test
    void aMarkerLetsInOnlyItsOwnDelivery() {
        items(ARCHIVE + ", ready: _SUCCESS", "mode: replace");
        arrives("a.csv", "1,a\n");
        arrives("_SUCCESS", "");
        run().succeeds();
        arrives("b.csv", "2,b\n");
        assertThat(run().succeeds().notes()).contains("waits for a new inbox/_SUCCESS");
        arrives("c.csv", "3,c\n");
        arrives("_SUCCESS", "");
        run().succeeds();
        assertThat(rows()).isEqualTo("2|b 3|c");
    }

    @Test
    void noChunkOfOtherContentStaysUnderAFilesHash() {
        items("", "mode: append, batch_rows: 1");
        arrives("a.csv", "1,a\n2,b\n3,c\n");
        project.migrate();
        CompletableFuture<RunResult> run;
        try (Barrier barrier = new Barrier(warehouse, "etl.lading_file", "file_number = 1")) {
            run = runInBackground();
            barrier.awaitWriter();
            arrives("a.csv", "1,x\n2,y\n3,z\n");
        }
        run.join().fails("has changed since the load chose it");
        arrives("a.csv", "1,a\n2,b\n3,c\n");
        resume().succeeds();
        assertThat(rows()).isEqualTo("1|a 2|b 3|c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: append", MERGE, "mode: replace"})
    void aNewTargetIsFilledFromTheArchive(String mode) {
        items(ARCHIVE, mode);
        arrives("a.csv", "1,a\n");
        run().succeeds();
        arrives("a.csv", "2,b\n");
        run().succeeds();
        String before = rows();
        warehouse.execute("DROP TABLE dw.items", "CREATE TABLE dw.items (id int, word varchar(9))");
        run().succeeds();
        assertThat(rows()).isEqualTo(before);
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "e_1.csv, e_2.csv, e_3.csv, same",
        "e_1.csv, e_2.csv, e_3.csv, other",
        "f3a.csv, b7c.csv, a0d.csv, same",
        "f3a.csv, b7c.csv, a0d.csv, other",
        "e_20261203_0600.csv, e_20261203_1200.csv, e_20261203_1800.csv, other"
    })
    void anExtractThatWasSkippedOrMissedIsNoPartOfTheNext(String first, String second, String third, String word) {
        items("", "mode: replace");
        arrives(first, "1,same\n");
        run().succeeds();
        arrives(second, "1," + word + "\n");
        arrives(third, "2,new\n");
        run().succeeds();
        assertThat(rows()).isEqualTo("2|new");
        assertThat(run().succeeds().counts()).isEmpty();
        assertThat(rows()).isEqualTo("2|new");
    }

    @ParameterizedTest
    @CsvSource({"all, 1|a 2|b", "newest, 2|b"})
    void filesOfOneSeriesThatCameHoursApartMayBePartsOrExtracts(String pick, String expected) {
        items("", "mode: replace");
        arrives("e_1.csv", "1,a\n");
        arrival = arrival.plus(Duration.ofHours(3));
        arrives("e_2.csv", "2,b\n");
        run().fails("e_2.csv came long after inbox/e_1.csv", "pick: all", "pick: newest");
        items(", pick: " + pick, "mode: replace");
        resume().succeeds();
        assertThat(rows()).isEqualTo(expected);
    }

    @Test
    void aLateExtractOfTheSameDayIsLoadedOnlyInPlaceOfOneThatIsTakenAway() {
        items("", "mode: replace");
        arrives("e_20261203_1800.csv", "1,bad\n");
        run().succeeds();
        arrives("e_20261203_0600.csv", "1,good\n");
        assertThat(run().succeeds().notes()).contains("passed over", "run --force");
        assertThat(rows()).isEqualTo("1|bad");
        project.remove("inbox/e_20261203_1800.csv");
        run("--force").succeeds();
        assertThat(rows()).isEqualTo("1|good");
    }

    @Test
    void aMistypedYearHidesNoLaterExtract() {
        items("", "mode: replace");
        arrives("e_20961203.csv", "1,old\n");
        run().succeeds();
        arrives("e_20261204.csv", "1,new\n");
        run().succeeds();
        run().succeeds();
        assertThat(rows()).isEqualTo("1|new");
    }

    private void items(String from, String into) {
        load("{from: {files: inbox/*.csv%s}, columns: {id: int, word: varchar(9)}, into: {table: dw.items, %s}}"
                .formatted(from, into));
    }

    private void days(String from) {
        items(from, WINDOW);
        project.edit(PIPELINE, "id: int", "id: int, day: date");
    }

    /** A minute after the one before it. */
    private void arrives(String name, String rows) {
        Path file = project.write("inbox/" + name, "id,word\n" + rows);
        arrival = arrival.plusSeconds(60);
        Io.get(() -> Files.setLastModifiedTime(file, FileTime.from(arrival)));
    }

    private String rows() {
        return String.join(" ", warehouse.rows("SELECT id, word FROM dw.items ORDER BY id"));
    }
}
