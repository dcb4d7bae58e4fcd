package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.api.Delivery;
import io.lading.engine.spi.UndoPlan;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoTest extends LoadContract {
    private static final String FIRST =
            "id,word,day\n1,one,2026-06-01\n2,two,2026-06-02\n3,three,2026-06-03\n4,four,2026-06-04\n";
    private static final String SECOND =
            "id,word,day\n1,one,2026-06-01\n2,TWO,2026-06-12\n4,,2026-06-14\n5,five,2026-06-15\n6,six,2026-06-16\n";

    private void items(String into, String more) {
        pipeline("""
            window: {from: 2026-06-01, to: 2026-07-01}
            loads:
              items:
                from: {files: "inbox/*.csv"}
                columns: {id: int, word: varchar(10), day: date}
                into: {table: items, %s}
                %s
            """.formatted(into, more));
    }

    private long images() {
        return warehouse
                .rows(
                        "SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'lading!_undo!_%' ESCAPE '!' AND table_schema = 'staging'")
                .stream()
                .mapToLong(name -> Long.parseLong(
                        warehouse.row("SELECT COUNT(*) FROM staging." + name + " WHERE _lading_side = 1")))
                .sum();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mode: append, audit: true",
                "mode: append, key: [id], surrogate: item_key",
                "mode: merge, key: [id], surrogate: item_key, audit: true, deletes: remove",
                "mode: merge, key: [id], deletes: inactive, lineage: false",
                "mode: merge, key: [day, id], batch_rows: 2",
                "mode: history, key: [id], surrogate: item_key, deletes: remove, batch_rows: 2",
                "mode: history, key: [id], effective: day",
                "mode: window, column: day, batch_rows: 2",
                "mode: window, column: day, key: [id], surrogate: item_key, batch_rows: 2",
                "mode: replace, audit: true",
                "mode: replace, key: [id]"
            })
    void eachModeIsAgainWhatItWas(String into) {
        items(into, "");
        deliver(FIRST);
        List<String> before = contents("items");
        deliver(SECOND);
        assertThat(contents("items")).isNotEqualTo(before);

        project.stopAfter((load, chunk) -> true);
        undo(2).succeeds();
        assertThat(contents("items")).isEqualTo(before);
        assertThat(images()).isZero();

        undo(1).succeeds();
        assertThat(contents("items")).isEmpty();
    }

    @Test
    void valuesOfEveryTypeComeBackAndEachChangeOfThemIsSeen() {
        load("""
            from: {files: inbox/items.csv}
            columns: {id: varchar(5), n: bigint, d: "decimal(9,2)", f: float, b: boolean, t: timestamp, z: timestamptz, c: time, u: uuid, x: varbinary(4)}
            into: {table: items, mode: merge, key: [id]}
            """);
        String header = "id,n,d,f,b,t,z,c,u,x\n";
        String row =
                ",1,2.50,0.1234567890123,true,2026-06-01 10:00:00.123456,2026-06-01T10:00:00+02:00,10:11:12,00000000-0000-0000-0000-000000000001,0x0100\n";
        deliver(header + "a" + row);
        List<String> before = contents("items");
        deliver(header + "a,,,,,,,,,\nb" + row);

        for (String change : List.of(
                "n = 4294967296",
                "d = -2.5",
                "f = 0.1234567890124",
                "b = «false|0»",
                "t = '2026-06-01 10:00:00.123457'",
                "c = '10:11:13'",
                "x = «'\\x01'|0x01»")) {
            warehouse.execute(
                    "SELECT * INTO saved FROM items WHERE id = 'b'", "UPDATE items SET " + change + " WHERE id = 'b'");
            assertThat(project.undoPlan(2, null).get(0).whyNot()).as(change).contains("have been changed", ": b.");
            warehouse.execute(
                    "DELETE FROM items WHERE id = 'b'", "INSERT INTO items SELECT * FROM saved", "DROP TABLE saved");
        }
        undo(2).succeeds();
        assertThat(contents("items")).isEqualTo(before);
    }

    @Test
    void anUndoneFileIsTakenAgainOnlyIfItChangesOrIsForced() {
        items("mode: merge, key: [id]", "");
        deliver(FIRST);
        deliver(SECOND);
        assertThat(undo(2).succeeds().counts()).isEqualTo("updated 2, deleted 2");

        project.write("inbox/items (1).csv", SECOND);
        RunResult next = run().succeeds();
        assertThat(next.counts()).isEmpty();
        assertThat(next.notes()).contains("Undone, so not taken");
        assertThat(project.deliveries())
                .extracting(Delivery::state)
                .containsExactly(Delivery.State.ACCEPTED, Delivery.State.UNDONE);
        assertThat(warehouse.rows("SELECT DISTINCT outcome FROM etl.row_lineage WHERE batch_id = 2"))
                .containsExactly("UNDONE");
        assertThat(warehouse.rows("SELECT batch_id FROM etl.file_receipts")).containsExactly("1");

        assertThat(deliver("id,word,day\n2,deux,2026-06-02\n")).isEqualTo("staged 1, updated 1");
        project.write("inbox/items.csv", SECOND);
        run("--force").succeeds();
        assertThat(warehouse.row("SELECT word FROM items WHERE id = 2")).isEqualTo("TWO");
    }

    @Test
    void theRestOfAnExtractWaitsForItsUndonePartAndComesWithTheCorrection() {
        items("mode: replace, key: [id]", "");
        project.write("inbox/north.csv", "id,word,day\n1,a,\n");
        project.write("inbox/south.csv", "id,word,day\n2,b,\n");
        run().succeeds();
        project.write("inbox/north.csv", "id,word,day\n1,c,\n");
        project.write("inbox/south.csv", "id,word,day\n2,bad,\n");
        run().succeeds();
        undo(2).succeeds();
        assertThat(run().succeeds().counts()).isEmpty();

        project.write("inbox/south.csv", "id,word,day\n2,good,\n");
        run().succeeds();
        assertThat(warehouse.rows("SELECT word FROM items ORDER BY id")).containsExactly("c", "good");
    }

    @Test
    void oneFileIsTakenBackAndTheRowsThatItSupersededComeInItsPlace() {
        items("mode: merge, key: [id]", "");
        project.write("inbox/a_20260601.csv", "id,word,day\n1,old,\n");
        run().succeeds();
        project.write("inbox/a_20260602.csv", "id,word,day\n1,good,\n2,good,\n");
        project.write("inbox/a_20260603.csv", "id,word,day\n1,bad,\n3,bad,\n");
        run().succeeds();
        project.write("inbox/a_20260604.csv", "id,word,day\n4,new,\n");

        project.undo(2, "inbox/a_20260603.csv").succeeds();

        assertThat(warehouse.rows("SELECT id, word FROM items ORDER BY id")).containsExactly("1|good", "2|good");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
    }

    @Test
    void aPositionMovesBackAndLaterRunsComeFirst() {
        warehouse.execute("CREATE TABLE src (id int, stamp int)", "INSERT INTO src VALUES (1, 1)");
        load("from: {table: src, watermark: stamp}\ninto: {table: items, mode: append}");
        for (int id = 2; id <= 4; id++) {
            run().succeeds();
            warehouse.execute("INSERT INTO src VALUES (%d, %1$d)".formatted(id));
        }
        undo(2).fails("Run 3 has gone on from where it left off.", "Undo first: run 3.");

        undo(3).succeeds();
        undo(2).succeeds();
        assertThat(warehouse.row("SELECT reached, batch_id FROM etl.source_positions"))
                .isEqualTo("1|1");
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, inserted 3");
    }

    @Test
    void anEarlierRunIsUndoneUnlessALaterOneHasItsRows() {
        items("mode: merge, key: [id]", "");
        for (String rows : List.of("1,a,", "1,b,\n2,b,", "3,c,", "4,d,", "4,d,\n5,e,")) {
            project.write("inbox/day" + (project.latestBatchId() + 1) + ".csv", "id,word,day\n" + rows + "\n");
            run().succeeds();
        }
        undo(1).fails("Run 2 has brought the same keys: 1.", "Undo first: run 2.");
        undo(4).fails("Run 5 has brought the same keys: 4.");
        warehouse.execute("UPDATE etl.lading_load SET rows_unchanged = 1 WHERE batch_id = 3");
        undo(2).fails("Run 3 has brought rows that changed nothing, which may be these.");
        warehouse.execute("UPDATE etl.lading_load SET rows_unchanged = 0 WHERE batch_id = 3");

        undo(2).succeeds();
        assertThat(warehouse.rows("SELECT id, word FROM items ORDER BY id"))
                .containsExactly("1|a", "3|c", "4|d", "5|e");
    }

    @Test
    void anotherWritersChangeIsNamedAndNeverOverwritten() {
        items("mode: merge, key: [id], deletes: remove", "");
        deliver(FIRST);
        deliver(SECOND);
        warehouse.execute("ALTER TABLE items ADD remark varchar(9)");
        Map<String, List<String>> changes = Map.of(
                "changed or deleted since, with id: 2.",
                        List.of(
                                "UPDATE items SET word = 'two!' WHERE id = 2",
                                "UPDATE items SET word = 'TWO' WHERE id = 2"),
                "have joined them, with id: 6.",
                        List.of(
                                "UPDATE items SET word = 'SIX' WHERE id = 6",
                                "UPDATE items SET word = 'six' WHERE id = 6"),
                "been given remark, with id: 5.",
                        List.of("UPDATE items SET remark = 'mine' WHERE id = 5", "UPDATE items SET remark = NULL"),
                "added there again since, with id: 3.",
                        List.of("INSERT INTO items (id) VALUES (3)", "DELETE FROM items WHERE id = 3"));
        changes.forEach((words, andBack) -> {
            warehouse.execute(andBack.get(0));
            List<String> changed = contents("items");
            undo(2).fails(words);
            assertThat(contents("items")).isEqualTo(changed);
            warehouse.execute(andBack.get(1));
        });

        warehouse.execute("UPDATE items SET word = 'mine' WHERE id = 1", "DELETE FROM items WHERE id = 6");
        undo(2).succeeds();
        assertThat(warehouse.rows("SELECT word FROM items ORDER BY id"))
                .containsExactly("mine", "two", "three", "four");
    }

    @Test
    void oneChangedRowIsFoundAmongThousandsThatWereLoadedIntoAnEmptyTable() {
        items("mode: merge, key: [id]", "");
        deliver(IntStream.rangeClosed(1, 6000).mapToObj(id -> id + ",w,\n").collect(joining("", "id,word,day\n", "")));
        warehouse.execute("UPDATE items SET word = 'x' WHERE id = 4321");

        undo(1).fails("have joined them, with id: 4321.");
    }

    @Test
    void ofRowsThatAreAlikeOnlyThoseOfTheRunGo() {
        items("mode: append, surrogate: n", "");
        deliver("id,word,day\n1,same,\n1,same,\n");
        List<String> before = contents("items");
        deliver("id,word,day\n2,other,\n1,same,\n");

        assertThat(undo(2).succeeds().counts()).isEqualTo("deleted 2");
        assertThat(contents("items")).isEqualTo(before);
    }

    @Test
    void rowsThatArePutBackUnchangedAndRowsThatAreInsertedKeepNoImage() {
        items("mode: window, column: day, key: [id]", "");
        deliver(FIRST);
        assertThat(images()).isZero();
        deliver(FIRST.replace("two", "deux") + "9,nine,2026-06-09\n");

        assertThat(images()).isOne();
        assertThat(project.undoPlan(2, null).get(0).tables())
                .extracting(UndoPlan.TableChange::deleted, UndoPlan.TableChange::inserted)
                .containsExactly(tuple(2L, 1L));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 6, 7})
    void aWindowThatWasStoppedAtAnyChunkIsUndone(int chunk) {
        items("mode: window, column: day, batch_rows: 2", "");
        deliver(FIRST);
        List<String> before = contents("items");
        project.write("inbox/items.csv", SECOND);
        project.stopAfter((load, done) -> {
            if (done == chunk) {
                throw new LadingException(ErrorCode.INTERNAL, "cancelled");
            }
            return false;
        });
        run().fails("cancelled");
        assertThat(contents("items")).isNotEqualTo(before);
        project.stopAfter((load, done) -> false);

        undo(2).succeeds();
        assertThat(contents("items")).isEqualTo(before);
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @Test
    void aLoadFinishesAnUndoThatWasLeftHalfDone() {
        items("mode: merge, key: [id], batch_rows: 1", "");
        deliver(FIRST);
        deliver(SECOND);
        project.stopAfter((load, done) -> {
            throw new LadingException(ErrorCode.INTERNAL, "cancelled");
        });
        undo(2).fails("cancelled");
        project.stopAfter((load, done) -> false);

        assertThat(deliver("id,word,day\n5,cinq,\n")).isEqualTo("staged 1, inserted 1");
        assertThat(warehouse.rows("SELECT word FROM items ORDER BY id"))
                .containsExactly("one", "two", "three", "four", "cinq");
    }

    @Test
    void aLoadPastItsLimitSaysSoAndImagesExpireByThemselves() {
        items("mode: merge, key: [id]", "undo: {max_rows: 1, keep: 1h}");
        deliver(FIRST);
        project.write("inbox/items.csv", SECOND);
        assertThat(dryRun().loads().get(0).notes()).anyMatch(note -> note.contains("could not be undone"));
        assertThat(run().succeeds().notes()).contains("cannot be undone, since it updates or deletes 2 rows");
        assertThat(images()).isZero();
        undo(2).fails("Nothing is kept of it");

        deliver(SECOND.replace("six", "SIX"));
        assertThat(images()).isOne();
        warehouse.execute("UPDATE etl.lading_undo SET expires_at = '2020-01-01'");
        run().succeeds();
        assertThat(images()).isZero();
        undo(4).fails("its time has passed");
    }

    @Test
    void triggersAndCascadesAreARefusal() {
        items("mode: merge, key: [id], deletes: remove", "");
        deliver(FIRST);
        warehouse.execute(
                "CREATE TABLE parts (item int REFERENCES items (id) ON DELETE CASCADE)",
                "INSERT INTO parts VALUES (3)");
        undo(1).fails("parts refer to members that it would take out", "with item 3.");
        project.write("inbox/items.csv", SECOND);
        assertThat(run().succeeds().notes()).contains("cannot be undone, since a foreign key of");

        warehouse.execute("DROP TABLE parts");
        deliver(FIRST);
        warehouse.execute(warehouse.pick(
                "CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'; CREATE TRIGGER watch AFTER UPDATE ON items EXECUTE FUNCTION watch()",
                "CREATE TRIGGER watch ON items AFTER UPDATE AS SET NOCOUNT ON"));
        undo(4).fails("has the trigger watch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: append", "mode: merge, key: [id]", "mode: merge, key: [id], lineage: false"})
    void aChangeToAColumnThatTheLoadLeftToItsDefaultOrThatCameLaterIsNotOverwritten(String into) {
        warehouse.execute(
                "CREATE TABLE items (id int, word varchar(10), day date, reviewed int NOT NULL DEFAULT 0, state varchar(5) DEFAULT 'new', seen «timestamp DEFAULT now()|datetime2 DEFAULT SYSDATETIME()»)");
        items(into, "");
        deliver(FIRST);
        deliver("id,word,day\n5,five,\n");
        warehouse.execute("ALTER TABLE items ADD remark varchar(5)");
        for (String change : List.of("reviewed = 1", "state = 'old'", "remark = 'mine'")) {
            warehouse.execute("UPDATE items SET " + change + " WHERE id = 5");
            assertThat(project.undoPlan(2, null).get(0).whyNot()).as(change).contains("since");
            warehouse.execute("UPDATE items SET reviewed = 0, state = 'new', remark = NULL");
        }
        undo(2).succeeds();
        assertThat(warehouse.row("SELECT MAX(id) FROM items")).isEqualTo("4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: append", "mode: append, key: [id]"})
    void aColumnThatChanceFillsIsNoChange(String into) {
        items(into, warehouse.inDialect("derive: {tag: \"«gen_random_uuid()|NEWID()»\"}"));
        deliver(FIRST);
        deliver(SECOND);
        undo(2).succeeds();
        undo(1).succeeds();
        assertThat(contents("items")).isEmpty();
    }

    @Test
    void olderRowsThatAreLikeTheUndoneOnesKeepTheirChildren() {
        warehouse.execute(
                "CREATE TABLE items (item_key int «GENERATED ALWAYS AS |»IDENTITY PRIMARY KEY, id int, word varchar(10), day date)",
                "CREATE TABLE notes (item_key int REFERENCES items (item_key) ON DELETE CASCADE)");
        items("mode: append", "");
        deliver(FIRST);
        warehouse.execute("INSERT INTO notes SELECT item_key FROM items");
        List<String> before = contents("items");
        deliver(SECOND);
        undo(2).succeeds();
        assertThat(contents("items")).isEqualTo(before);
        assertThat(contents("notes")).hasSize(4);
    }

    @Test
    void aRowWhoseParentHasGoneIsRefusedBeforeAnyIsWrittenAndItsSensitiveValueIsMasked() {
        warehouse.execute(
                "CREATE TABLE words (word varchar(10) PRIMARY KEY)",
                "INSERT INTO words VALUES ('one'), ('secret')",
                "CREATE TABLE items (id int, word varchar(10) REFERENCES words (word))");
        load(
                "{from: {files: inbox/items.csv}, columns: {id: int, word: {type: varchar(10), sensitive: true}}, into: {table: items, mode: merge, key: [id]}}");
        deliver("id,word\n1,secret\n");
        deliver("id,word\n1,one\n");
        warehouse.execute("DELETE FROM words WHERE word = 'secret'");
        assertThat(project.undoPlan(2, null).get(0).whyNot())
                .contains("words no longer has", "***")
                .doesNotContain("secret");
    }

    @Test
    void aDomainThatRefusesNullDoesNotStopALoad() {
        assumeTrue(warehouse.engine().pick(true, false), "T-SQL has no domains");
        warehouse.execute(
                "CREATE DOMAIN needed AS varchar(10) NOT NULL", "CREATE TABLE items (id int, word needed, day date)");
        items("mode: merge, key: [id]", "");
        deliver(FIRST);
        List<String> before = contents("items");
        assertThat(deliver("id,word,day\n2,deux,\n")).isEqualTo("staged 1, updated 1");
        undo(2).succeeds();
        assertThat(contents("items")).isEqualTo(before);
    }

    @Test
    void aUniqueValueThatAnotherRowHasTakenIsARefusalBeforeAnyChunk() {
        warehouse.execute("CREATE TABLE items (id int PRIMARY KEY, word varchar(10) NOT NULL UNIQUE, day date)");
        items("mode: merge, key: [id], batch_rows: 1", "");
        deliver("id,word,day\n1,one,\n2,two,\n");
        deliver("id,word,day\n1,eins,\n2,zwei,\n");
        warehouse.execute("INSERT INTO items (id, word) VALUES (9, 'two')");
        undo(2).fails("have since taken values of word", "with id: 2.");
        assertThat(warehouse.rows("SELECT word FROM items ORDER BY id")).containsExactly("eins", "zwei", "two");
        warehouse.execute("DELETE FROM items WHERE id = 9");
        undo(2).succeeds();
        assertThat(warehouse.rows("SELECT word FROM items ORDER BY id")).containsExactly("one", "two");
    }
}
