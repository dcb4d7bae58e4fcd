package io.lading.cli.unattended;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Freshness;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What counts as bringing a table up to date. */
class FreshnessTest extends Contract {
    @Test
    void aLoadStaysKnownPastItsHistoryAndAnUndoBringsBackTheOneBefore() {
        pipeline("""
            loads:
              items: {from: {files: inbox/*.csv}, columns: {id: int}, fresh_within: 1d, into: {table: items, mode: append}}
              notes: {from: {files: inbox/*.csv}, columns: {id: int}, fresh_within: 1d}
            steps: {read: {sql: SELECT COUNT(*) FROM staging.notes_valid}}
            """);
        deliver("id\n1\n");
        deliver("id\n2\n");
        run().succeeds();
        assertThat(lastLoads()).containsExactly("load_items 2", "load_notes 2");

        project.lading("undo", "2", "--only", "items", "--reason", "wrong", "--yes")
                .succeeds();
        assertThat(lastLoads()).containsExactly("load_items 1", "load_notes 2");

        warehouse.execute("DELETE FROM etl.lading_attempt", "DELETE FROM etl.lading_run");
        assertThat(lastLoads()).containsExactly("load_items 1", "load_notes 2");
    }

    @Test
    void aMendDoesNotCountAsALoad() {
        pipeline(
                "loads: {items: {from: {files: inbox/*.csv}, columns: {id: int}, fresh_within: 1d, into: {table: items, mode: merge, key: [id]}}}");
        deliver("id\n1\n");
        run().succeeds();
        warehouse.execute("DELETE FROM items");
        project.lading("verify", "--mend").succeeds();
        assertThat(lastLoads()).containsExactly("load_items 1");
    }

    @Test
    void aFailureStandsUntilRunsOfChosenStepsHaveDoneAllThatItLeft() {
        pipeline(
                "steps: {one: {sql: SELECT * FROM needed}, two: {sql: SELECT 1, after: [one]}, other: {sql: SELECT 1}}");
        run().fails("needed");
        warehouse.execute("CREATE TABLE needed (id int)");
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 1)) {
            run("--only", "one").succeeds();
            assertThat(store.overview().standingFailures()).hasSize(1);
            run("--only", "two").succeeds();
            assertThat(store.overview().standingFailures()).isEmpty();
        }
    }

    private List<String> lastLoads() {
        try (ControlStore store = new ControlStore(warehouse.login(), project.settings(), 1)) {
            return Freshness.ofWatched(store, store.pipelines().applied().get(0)).stream()
                    .map(each -> each.node().name() + " " + each.confirmed().batchId())
                    .sorted()
                    .toList();
        }
    }
}
