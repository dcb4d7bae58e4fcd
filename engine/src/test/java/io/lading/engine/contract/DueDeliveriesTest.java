package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is listed of a load's files is what its runs then do. */
class DueDeliveriesTest extends LoadContract {
    /** A zone where it is about noon, so that no day ends during the test. */
    private final ZoneOffset zone =
            ZoneOffset.ofHours(12 - ZonedDateTime.now(ZoneOffset.UTC).getHour());

    private final LocalDate today = LocalDate.now(zone);

    private void items(String top, String from, String into) {
        pipeline(
                "zone: \"%s\"\n%s\nloads: {items: {from: {%s}, columns: {id: int, day: date}, into: {table: items, %s}}}"
                        .formatted(zone, top, from, into));
    }

    private List<String> files() {
        return project.deliveries().stream()
                .map(file -> file.file().replace("inbox/", "") + " " + file.state())
                .toList();
    }

    @Test
    void todaysFileIsLateBesideYesterdaysOnlyOnADayWithASlotAndUntilItIsLoaded() {
        String from = "files: \"inbox/{window_end}.csv\", expected_by: \"06:00\", archive: archive";
        items("schedule: 0 20 * * *", from, "mode: append");
        project.write("inbox/" + today.minusDays(1) + ".csv", "id,day\n1,\n");
        assertThat(files()).containsExactly(today.minusDays(1) + ".csv ARRIVED", today + ".csv LATE");
        run().succeeds();
        assertThat(files()).containsExactly(today.minusDays(1) + ".csv ACCEPTED", today + ".csv LATE");

        items("schedule: 0 20 * * " + today.plusDays(1).getDayOfWeek().getValue(), from, "mode: append");
        assertThat(files()).containsExactly(today.minusDays(1) + ".csv ACCEPTED");

        items("window: previous_day", from, "mode: append");
        project.write("inbox/" + today + ".csv", "id,day\n2,\n");
        run().succeeds();
        assertThat(files()).containsExactly(today.minusDays(1) + ".csv ACCEPTED", today + ".csv ACCEPTED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: replace", "mode: history, key: [id]"})
    void aFileThatGoesBackToEarlierContentIsToBeLoaded(String mode) {
        items("", "files: inbox/*.csv", mode);
        deliver("id,day\n1,2026-01-01\n");
        deliver("id,day\n1,2026-01-02\n");
        project.write("inbox/items.csv", "id,day\n1,2026-01-01\n");

        assertThat(files()).endsWith("items.csv ARRIVED");
        assertThat(run().succeeds().counts()).startsWith("staged 1");
        assertThat(files()).doesNotContain("items.csv ARRIVED");
    }

    @Test
    void eachWindowTakesItsOwnNewestFile() {
        items(
                "window: previous_day",
                "files: \"inbox/{window_start}_*.csv\", pick: newest",
                "mode: window, column: day");
        Stream.of("05_1", "05_2", "06_1")
                .forEach(name -> project.write(
                        "inbox/2026-01-" + name + ".csv",
                        "id,day\n" + name.substring(3) + ",2026-01-" + name.substring(0, 2) + "\n"));

        assertThat(files())
                .containsExactly("2026-01-05_1.csv SUPERSEDED", "2026-01-05_2.csv ARRIVED", "2026-01-06_1.csv ARRIVED");
        run("--from", "2026-01-05", "--to", "2026-01-06").succeeds();
        assertThat(files())
                .containsExactly(
                        "2026-01-05_2.csv ACCEPTED", "2026-01-05_1.csv SUPERSEDED", "2026-01-06_1.csv ARRIVED");
    }
}
