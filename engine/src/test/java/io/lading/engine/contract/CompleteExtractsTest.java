package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files make an extract, whichever run meets them. */
class CompleteExtractsTest extends InboxContract {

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

    @ParameterizedTest
    @CsvSource({"e_41.csv, e_42.csv, e_43.csv", "e_20261228.csv, e_20261229.csv, e_20261229_b.csv"})
    void filesThatComeTogetherAndAreEachAsLargeAsTheLastExtractAreAskedAbout(
            String first, String second, String third) {
        items("", "mode: replace");
        arrives(first, "1,a\n");
        run().succeeds();
        arrival = arrival.plus(Duration.ofHours(9));
        arrives(second, "1,b\n");
        arrives(third, "1,c\n");
        run().fails("as large as a file of the last extract", "pick: newest");
        project.remove("inbox/" + second);
        resume().succeeds();
        assertThat(rows()).isEqualTo("1|c");
    }

    @Test
    void aCorrectionThatComesWithItsOriginalIsAskedAbout() {
        days("");
        project.write("inbox/e.csv", "id,word,day\n1,a,2025-06-01\n");
        project.write("inbox/e_corrected.csv", "id,word,day\n1,b,2025-06-01\n");
        run("--from", "2025-06-01", "--to", "2025-07-01").fails("e_corrected.csv may correct", "pick: newest");
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "2, 1"})
    void aNumberedPartOfTheSameDayJoinsTheOthers(int first, int late) {
        items(ARCHIVE, "mode: replace");
        for (int part : new int[] {first, late}) {
            arrives("e_20261201_part" + part + ".csv", part + ",a\n");
            run().succeeds();
        }
        assertThat(rows()).isEqualTo("1|a 2|a");
    }

    @Test
    void anExtractThatLacksOneOfTheUsualPartsWaitsForIt() {
        items(ARCHIVE, "mode: replace");
        arrives("e_20261201_north.csv", "1,a\n");
        arrives("e_20261201_south.csv", "2,a\n");
        run().succeeds();
        arrives("e_20261202_north.csv", "1,b\n");
        run().fails("also had inbox/e_20261201_south.csv", "run --force");
        arrives("e_20261202_south.csv", "2,b\n");
        resume().succeeds();
        assertThat(rows()).isEqualTo("1|b 2|b");
        arrives("e_20261203_north.csv", "1,c\n");
        run("--force").succeeds();
        assertThat(rows()).isEqualTo("1|c");
    }

    @Test
    void aMarkerSaysThatAnExtractOfFewerPartsIsWhole() {
        items(ARCHIVE + ", ready: _SUCCESS", "mode: replace");
        arrives("e_20261201_north.csv", "1,a\n");
        arrives("e_20261201_south.csv", "2,a\n");
        arrives("_SUCCESS", "");
        run().succeeds();
        arrives("e_20261202_north.csv", "1,b\n");
        arrives("_SUCCESS", "");
        run().succeeds();
        assertThat(rows()).isEqualTo("1|b");
    }
}
