package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Started;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On PostgreSQL, two chunks are written at once and committed in their order. */
class TwoWritersTest extends Contract {
    private static final String IDS = "SELECT id FROM items ORDER BY id";
    private static final String WRITERS = "SELECT COUNT(DISTINCT pid) FROM writers";
    private static final String TWINS =
            "SELECT wait_event_type FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'lading beside %'";

    @BeforeEach
    void deliverThreeChunks() {
        assumeFalse(engine.isSqlServer(), "it has one writer");
        warehouse.execute(
                "CREATE TABLE writers (pid int)",
                "CREATE FUNCTION noted() RETURNS boolean LANGUAGE sql AS 'INSERT INTO writers VALUES (pg_backend_pid()) RETURNING true'",
                "CREATE TABLE items (id int PRIMARY KEY CHECK (noted()), words varchar(9))");
        load("""
            from: {files: inbox/*.csv}
            columns: {id: int, words: varchar(9)}
            into: {table: items, mode: merge, key: [id], batch_rows: 2}
            """);
        project.write("inbox/items.csv", "id,words\n1,a\n2,b\n3,c\n4,d\n5,e\n");
    }

    @Test
    void theSecondChunkWaitsForTheFirstAndBothAreCounted() {
        warehouse.execute("INSERT INTO items VALUES (2, 'old'), (4, 'old')");
        CompletableFuture<Call> run;
        try (Session holder = holdFirstChunk()) {
            run = runInBackground();
            awaitRows(TWINS, "Lock");
            assertThat(warehouse.rows(IDS)).containsExactly("2", "4");
            holder.rollBack();
        }
        assertThat(run.join().succeeds().counts()).isEqualTo("staged 5, inserted 3, updated 2");
        assertThat(warehouse.rows("SELECT words FROM items ORDER BY id")).containsExactly("a", "b", "c", "d", "e");
        assertThat(warehouse.rows("SELECT outcome FROM etl.row_lineage ORDER BY source_line"))
                .containsExactly("INSERTED", "UPDATED", "INSERTED", "UPDATED", "INSERTED");
    }

    @Test
    void ifTheFirstFailsTheSecondLeavesNothing() {
        CompletableFuture<Call> run;
        try (Session holder = holdFirstChunk()) {
            run = runInBackground();
            awaitRows(TWINS, "Lock");
            holder.execute(Sql.text("COMMIT"));
        }
        run.join().fails("items_pkey");
        assertThat(warehouse.rows(IDS)).containsExactly("1");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 5, inserted 4, updated 1");
    }

    @Test
    void aKillWhileBothAreAtWorkLosesAndDoublesNothing() {
        try (Session holder = holdFirstChunk()) {
            Started run = project.start("run");
            awaitRows(TWINS, "Lock");
            run.kill();
            holder.rollBack();
        }
        resume().succeeds();
        assertThat(warehouse.rows(IDS)).containsExactly("1", "2", "3", "4", "5");
        assertThat(warehouse.row("SELECT rows_staged, rows_inserted FROM etl.load_accounts"))
                .isEqualTo("5|5");
    }

    @Test
    void endingASessionEndsItsTwin() {
        try (Session first = warehouse.database().session();
                Session twin = first.twin();
                Session successor = warehouse.database().session()) {
            first.spoil();
            twin.spoil();
            assertThat(warehouse.rows(TWINS)).hasSize(1);
            assertThat(successor.endOther(first.id())).isTrue();
            assertThat(warehouse.rows(TWINS)).isEmpty();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "CREATE UNIQUE INDEX ON items (words, id) | 2",
                "CREATE UNIQUE INDEX ON items (words) INCLUDE (id) | 1",
                "ALTER TABLE items ADD place int GENERATED ALWAYS AS IDENTITY | 1",
                "ALTER TABLE items ADD seen timestamptz DEFAULT now() | 1",
                "ALTER TABLE items ADD parent int REFERENCES items | 1"
            })
    void aTableWhoseRowsDependOnEachOtherHasOneWriter(String change, String writers) {
        warehouse.execute(change);
        run().succeeds();
        assertThat(warehouse.row(WRITERS)).isEqualTo(writers);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "created_at timestamptz, ADD modified_at timestamptz, ADD batch_id bigint | batch_rows: 2, audit: true}",
                "seen timestamptz | batch_rows: 2}; derive: {seen: now()}",
                "other varchar(9) | batch_rows: 2}; lookups: {other: {table: items, match: [id], take: words}}"
            })
    void soHasALoadThatMayStampTheTimeOrReadsItsTarget(String columns, String change) {
        warehouse.execute(
                "ALTER TABLE items ADD " + columns,
                "INSERT INTO items (id) SELECT generate_series(1, 5)",
                "TRUNCATE writers");
        project.edit(PIPELINE, "batch_rows: 2}", change.replace("; ", "\n    "));
        run().succeeds();
        assertThat(warehouse.row(WRITERS)).isEqualTo("1");
    }

    @Test
    void soHasAKeyThatAnIndexComparesOtherwise() {
        warehouse.execute(
                "ALTER TABLE items DROP CONSTRAINT items_pkey", "CREATE UNIQUE INDEX ON items (words COLLATE \"C\")");
        project.edit(PIPELINE, "key: [id]", "key: [words]");
        run().succeeds();
        assertThat(warehouse.row(WRITERS)).isEqualTo("1");
    }

    /** With an uncommitted row that has its first key. */
    private Session holdFirstChunk() {
        Session holder = warehouse.database().session();
        holder.spoil();
        holder.execute(Sql.text("BEGIN; INSERT INTO items VALUES (1, 'held')"));
        return holder;
    }
}
