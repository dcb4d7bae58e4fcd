package io.lading.cli.unattended;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.wiring.StopSignal;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.OldHistory;
import io.lading.common.control.Run;
import io.lading.common.database.Sql;
import io.lading.common.definition.Cron;
import io.lading.coordinator.start.Slots;
import io.lading.coordinator.start.Starter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The coordinators' own code is given a clock's readings, on the real store. */
class SchedulesTest extends Contract {
    private static final String STEP =
            "steps: {note: {sql: \"INSERT INTO ran VALUES (:batch_id, :window_start, :window_end)\"}}";
    private static final String SLOTS =
            "SELECT CONCAT(description, ' ', trigger_status) FROM etl.trigger_log ORDER BY occurred_at";

    @BeforeEach
    void createLog() {
        warehouse.execute(
                "CREATE TABLE ran (batch_id bigint, since «timestamp|datetime2», until «timestamp|datetime2»)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        20 2 * * * | Europe/Berlin  | 2027-03-27T00:00:00Z | 2027-03-27T02:20, 2027-03-28T03:00, 2027-03-29T02:20
        20 2 * * * | Europe/Berlin  | 2027-10-30T00:00:00Z | 2027-10-30T02:20, 2027-10-31T02:20+02:00, 2027-11-01T02:20
        0 * * * *  | Asia/Kathmandu | 2027-01-01T00:00:00Z | 2027-01-01T06:00, 2027-01-01T07:00, 2027-01-01T08:00
        """)
    void eachSlotHasOneRunAndTheWindowsJoin(String cron, String zone, Instant start, String localTimes) {
        pipeline("schedule: \"%s\"\nzone: %s\n%s".formatted(cron, zone, STEP));
        try (ControlStore store = storeAt(start)) {
            Cron schedule =
                    store.pipelines().applied().get(0).pipeline().unattended().schedule();
            Stream.iterate(schedule.next(start), schedule::next).limit(3).forEach(slot -> {
                Applied seenByAll = at(store, slot.plusSeconds(1));
                IntStream.range(0, 3).parallel().forEach(coordinator -> new Slots(store).fire(seenByAll));
                new Slots(store).fire(at(store, slot.plusSeconds(2)));
                IntStream.range(0, 3).parallel().forEach(coordinator -> new Starter(store)
                        .startWaiting(List.of(seenByAll)));
                resume().succeeds();
            });
        }
        List<String> slots = List.of(localTimes.split(", "));
        assertThat(warehouse.rows(SLOTS))
                .isEqualTo(slots.stream()
                        .map(slot -> "schedule: " + slot + " STARTED")
                        .toList());
        assertThat(warehouse.rows("SELECT until FROM ran ORDER BY batch_id"))
                .isEqualTo(slots.stream().map(slot -> slot.substring(0, 16)).toList());
        assertThat(warehouse.rows("SELECT since FROM ran ORDER BY batch_id").subList(1, 3))
                .isEqualTo(warehouse
                        .rows("SELECT until FROM ran ORDER BY batch_id")
                        .subList(0, 2));
        assertThat(warehouse.rows("SELECT kind FROM etl.alert_log")).isEmpty();
    }

    @Test
    void withCatchUpMissedSlotsRunInOrderOnceEachAndAreReported() {
        LocalDate today = missThreeDays("catch_up: true\n");
        cluster("coordinator", "coordinator", "worker");
        awaitRows(
                "SELECT since FROM ran ORDER BY batch_id",
                today.minusDays(3) + "T00:00",
                today.minusDays(2) + "T00:00",
                today.minusDays(1) + "T00:00");
        assertThat(warehouse.row("SELECT kind, message FROM etl.alert_log"))
                .startsWith("MISSED_SCHEDULE")
                .contains("Catch-up is on");
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.batch_control")).isEqualTo("3");
    }

    @Test
    void withoutCatchUpTheyAreMissingUntilTheAlertsCommandIsRun() {
        LocalDate today = missThreeDays("");
        cluster("coordinator", "coordinator", "worker");
        awaitRows("SELECT reason FROM etl.missing_windows", "MISSED", "MISSED", "MISSED");
        assertThat(warehouse.rows("SELECT since FROM ran")).isEmpty();
        String arguments = "backfill nightly --from " + today.minusDays(3) + " --to " + today;
        assertThat(warehouse.row("SELECT command FROM etl.alert_log")).startsWith("lading " + arguments + " -C ");
        project.lading(arguments.split(" ")).succeeds();
        assertThat(warehouse.rows("SELECT since FROM ran")).hasSize(3);
        assertThat(warehouse.rows("SELECT reason FROM etl.missing_windows")).isEmpty();
    }

    @Test
    void aPausedPipelinesSlotsPassWithoutAnAlert() {
        pipeline("schedule: \"0 2 * * *\"\n" + STEP);
        Instant start = Instant.parse("2100-01-01T00:00:00Z");
        try (ControlStore store = storeAt(start)) {
            project.lading("pause").isRefused("--reason");
            project.lading("pause", "--reason", "the ERP is being moved").succeeds();
            assertThat(project.lading("report").out())
                    .contains(System.getProperty("user.name"), "the ERP is being moved");
            new Slots(store).fire(at(store, start.plus(Duration.ofMinutes(121))));
            project.lading("unpause").succeeds();
            new Slots(store).fire(at(store, start.plus(Duration.ofMinutes(121)).plus(Duration.ofDays(1))));
        }
        assertThat(warehouse.rows(SLOTS))
                .containsExactly("schedule: 2100-01-01T02:00 PAUSED", "schedule: 2100-01-02T02:00 WAITING");
        assertThat(warehouse.rows("SELECT kind FROM etl.alert_log")).isEmpty();
        assertThat(
                        warehouse.rows(
                                "SELECT action_name, detail FROM etl.audit_trail WHERE action_name <> 'apply' ORDER BY audit_id"))
                .containsExactly("pause|the ERP is being moved", "unpause|");
    }

    @Test
    void aFailureHoldsABackfillAndTheSameCommandGoesOn() {
        pipeline("zone: Europe/Berlin\n" + STEP);
        warehouse.execute("ALTER TABLE ran ADD CONSTRAINT closed CHECK (since <> '2026-03-29')");
        String[] backfill = {"backfill", "--from", "2026-03-28", "--to", "2026-03-31"};
        project.lading(backfill).fails("held at 2026-03-29 up to 2026-03-30");
        assertThat(warehouse.rows("SELECT reason FROM etl.missing_windows")).containsExactly("FAILED");
        warehouse.execute("ALTER TABLE ran DROP CONSTRAINT closed");
        project.lading(backfill).succeeds();
        assertThat(project.lading(backfill).succeeds().err()).contains("--again");
        assertThat(warehouse.rows("SELECT * FROM ran ORDER BY batch_id"))
                .containsExactly(
                        "1|2026-03-28T00:00|2026-03-29T00:00",
                        "2|2026-03-29T00:00|2026-03-30T00:00",
                        "3|2026-03-30T00:00|2026-03-31T00:00");
    }

    @Test
    void theCoordinatorsCarryABackfillOnWithoutItsCommandAndAFailureHoldsIt() {
        pipeline(STEP);
        warehouse.execute("ALTER TABLE ran ADD CONSTRAINT closed CHECK (since <> '2026-03-03')");
        cluster("coordinator", "coordinator");
        StopSignal stop = new StopSignal();
        CompletableFuture<Call> command =
                project.inBackground(stop, "backfill", "--from", "2026-03-01", "--to", "2026-03-06");
        awaitRows("SELECT COUNT(*) FROM etl.batch_control", "1");
        stop.request();
        command.join().fails("The cluster carries the backfill on");
        cluster("worker");
        awaitRows("SELECT batch_status FROM etl.batch_control WHERE window_start = '2026-03-03'", "FAILED");
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 2)) {
            assertThat(new Starter(store).advance()).isFalse();
        }
        project.lading("cancel", "2").isRefused("has ended already");
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.backfill_windows")).isEqualTo("2");
        warehouse.execute("ALTER TABLE ran DROP CONSTRAINT closed");
        resume().succeeds();
        awaitRows("SELECT COUNT(*) FROM etl.batch_control WHERE batch_status = 'COMPLETED'", "5");
        assertThat(warehouse.rows("SELECT since FROM ran ORDER BY batch_id"))
                .isEqualTo(IntStream.rangeClosed(1, 5)
                        .mapToObj("2026-03-0%dT00:00"::formatted)
                        .toList());
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.lading_backfill")).isEqualTo("0");
    }

    @Test
    void cancellingItsRunDropsABackfill() {
        pipeline(STEP);
        cluster("coordinator");
        CompletableFuture<Call> command =
                project.inBackground(new StopSignal(), "backfill", "--from", "2026-03-01", "--to", "2026-03-06");
        awaitRows("SELECT COUNT(*) FROM etl.batch_control", "1");
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.backfill_windows")).isEqualTo("4");
        project.lading("cancel").succeeds();
        command.join().fails("dropped at 2026-03-01");
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.lading_backfill_window"))
                .isEqualTo("0");
    }

    @Test
    void cancellingTheFailedRunThatHoldsABackfillDropsIt() {
        pipeline("steps: {one: {sql: SELECT * FROM absent}}");
        project.lading("backfill", "--from", "2026-03-01", "--to", "2026-03-04").fails("held at 2026-03-01");
        assertThat(project.lading("cancel").succeeds().out()).contains("the rest of its backfill is now dropped");
        assertThat(warehouse.rows("SELECT * FROM etl.backfill_windows")).isEmpty();
        project.lading("cancel").isRefused("has ended already");
    }

    /** The step does what a cancel between two windows does. */
    @Test
    void theCommandOfADroppedBackfillStartsNoFurtherWindow() {
        pipeline("steps: {one: {sql: DELETE FROM etl.lading_backfill, writes: []}}");
        project.lading("backfill", "--from", "2026-03-01", "--to", "2026-03-04").isRefused("dropped at 2026-03-02");
        assertThat(warehouse.row("SELECT COUNT(*) FROM etl.batch_control")).isEqualTo("1");
    }

    @Test
    void aBackfillThatWasLeftBehindWaitsForItsEnvironmentAndCanBeDropped() {
        project.write("lading.yaml", "environments: {test: {}, live: {}}");
        pipeline(STEP);
        warehouse.execute("ALTER TABLE ran ADD CONSTRAINT closed CHECK (since <> '2026-03-01')");
        project.lading("backfill", "--env", "test", "--from", "2026-03-01", "--to", "2026-03-04")
                .fails("held at");
        warehouse.execute("ALTER TABLE ran DROP CONSTRAINT closed");
        project.lading("resume", "--env", "test").succeeds();

        project.lading("apply", "--env", "live").succeeds();
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 2)) {
            assertThat(new Starter(store).advance()).isFalse();
            assertThat(warehouse.rows("SELECT environment FROM etl.backfill_windows"))
                    .containsExactly("test", "test");

            project.lading("run", "--env", "live", "--from", "2026-04-01", "--to", "2026-04-02")
                    .succeeds();
            warehouse.execute("UPDATE etl.lading_run SET completed_at = '2020-01-01'");
            OldHistory history = store.historyOf("nightly", Duration.ofDays(1));
            assertThat(history.runs()).as("runs that retention would remove").isEmpty();

            assertThat(project.lading("cancel", "1").succeeds().out())
                    .contains("the rest of its backfill is now dropped");
            assertThat(warehouse.rows("SELECT * FROM etl.backfill_windows")).isEmpty();
            assertThat(history.runs()).extracting(Run::batchId).containsExactly(1L);
        }
    }

    /** Daily, at the hour that is furthest from now, so that no slot comes during the test. Returns the day of the last. */
    private LocalDate missThreeDays(String settings) {
        ZonedDateTime last = ZonedDateTime.now(ZoneOffset.UTC).minusHours(12).truncatedTo(ChronoUnit.HOURS);
        pipeline("schedule: \"0 %d * * *\"\nwindow: previous_day\n%s%s".formatted(last.getHour(), settings, STEP));
        storeAt(last.minusDays(3).toInstant()).close();
        return last.toLocalDate();
    }

    /** As if its schedule had last been looked at then. */
    private ControlStore storeAt(Instant moment) {
        project.lading("apply").succeeds();
        warehouse.database().execute(Sql.of("UPDATE etl.lading_pipeline SET scheduled_through = {}", moment));
        return new ControlStore(warehouse.login(), project.settings(), 4);
    }

    private static Applied at(ControlStore store, Instant now) {
        Applied read = store.pipelines().applied().get(0);
        return new Applied(
                read.definition(),
                read.folder(),
                read.scheduleTurn(),
                read.scheduledThrough(),
                read.onTimeThrough(),
                read.triggeredSince(),
                read.pause(),
                now);
    }
}
