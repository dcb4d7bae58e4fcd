package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.lading.engine.api.DryRun;
import io.lading.engine.support.LoadContract;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DryRunTest extends LoadContract {
    private static final String ITEMS = """
        from: {files: "inbox/*.csv", archive: done}
        columns: {id: int, word: varchar(5), pin: {type: int, sensitive: true}}
        max_rejected: 50%
        checks: ["(SELECT COUNT(*) FROM staging.items_valid) < 5"]
        into: {table: items, mode: merge, key: [id], deletes: remove}
        """;

    @Test
    void itTellsCountsColumnsSamplesAndRejectsAndLeavesNothing() {
        load(ITEMS);
        project.write("inbox/items.csv", "id,word,pin\n1,one,1111\n2,two,2222\n3,three,3333\n");
        assertThat(dryRun().loads().get(0).ddl()).first().asString().contains("CREATE TABLE", "items");
        assertThat(warehouse.has("items")).isFalse();
        run().succeeds();
        project.write("inbox/items.csv", "id,word,pin\n1,uno,1111\n2,dos,9999\n4,four,4444\n5,too long,5555\n");
        List<List<String>> before = everything();

        DryRun.LoadResult dry = dryRun().loads().get(0);

        assertThat(everything()).isEqualTo(before);
        assertThat(dry.changedColumns()).isEqualTo(Map.of("word", 2L, "pin", 1L));
        assertThat(dry.samples())
                .extracting(sample -> sample.kind() + " " + sample.before().values()
                        + sample.after().values())
                .containsExactly(
                        "INSERTED [][4, four, ***]",
                        "UPDATED [1, one, ***][1, uno, ***]",
                        "UPDATED [2, two, ***][2, dos, ***]",
                        "DELETED [3, three, ***][]");
        assertThat(dry.rejects())
                .extracting(DryRun.Reject::line, DryRun.Reject::error)
                .containsExactly(tuple(5L, "TOO_LONG"));
        assertThat(dry.counts().spell())
                .isEqualTo("staged 4, rejected 1, inserted 1, updated 2, deleted 1")
                .isEqualTo(run().succeeds().counts());
    }

    @Test
    void itTellsOfAGateAndOfAChangedDefinition() {
        load(ITEMS);
        deliver("id,word,pin\n1,one,1\n");
        load(ITEMS + "rules: {known: id < 100}");
        project.write("inbox/items.csv", "id,word,pin\n1,,\n2,,\n3,,\n4,,\n5,,\n");

        DryRun dry = dryRun();

        assertThat(dry.wouldComplete()).isFalse();
        assertThat(dry.loads().get(0).stop()).isEqualTo(run().errors().get(0));
        assertThat(dry.loads().get(0).notes())
                .anyMatch(note -> note.contains("differs from the one that loaded items in run 1"));
    }

    @Test
    void itRunsNoStepAndMarksWhatDependsOnOneAndShowsTheAlter() {
        warehouse.execute("CREATE TABLE src (id int)", "INSERT INTO src VALUES (1)");
        pipeline("""
            loads: {items: {from: {table: src}, into: {table: items, mode: merge, key: [id]}}}
            steps: {fill: {sql: "INSERT INTO src (id) SELECT MAX(id) + 1 FROM src", writes: [src]}}
            """);
        run().succeeds();
        warehouse.execute("ALTER TABLE src ADD word varchar(5)", "UPDATE src SET word = 'new' WHERE id = 1");

        DryRun dry = dryRun();

        assertThat(dry.notRun()).isEqualTo(dry.loads().get(0).dependsOn()).containsExactly("fill");
        assertThat(dry.loads().get(0).ddl()).singleElement().asString().contains("ALTER TABLE", "word");
        assertThat(dry.loads().get(0).counts().spell()).isEqualTo("staged 2, updated 1, unchanged 1");
        assertThat(contents("items")).containsExactly("1", "2");
    }

    private List<List<String>> everything() {
        return Stream.of(
                        "items",
                        "etl.lading_load",
                        "etl.lading_file",
                        "etl.lading_fault",
                        "etl.lading_staging",
                        "etl.lading_target",
                        "etl.lading_undo",
                        "(SELECT table_name FROM information_schema.tables WHERE table_schema = 'staging') t")
                .map(this::contents)
                .toList();
    }

    @Test
    void aLookupTakesAGuidFromAMemberThatAnEarlierLoadWouldBring() {
        warehouse.execute(
                "CREATE TABLE kinds (kind_id «uuid DEFAULT gen_random_uuid()|uniqueidentifier DEFAULT NEWID()» PRIMARY KEY, kind varchar(5))");
        pipeline("""
loads:
  kinds: {from: {files: kinds.csv}, columns: {kind: varchar(5)}, into: {table: kinds, mode: merge, key: [kind]}}
  items:
    from: {files: items.csv}
    columns: {id: int, kind: varchar(5)}
    lookups: {kind_id: {table: kinds, match: [kind]}}
    into: {table: items, mode: merge, key: [id, kind_id]}
""");
        project.write("kinds.csv", "kind\nnew\n");
        project.write("items.csv", "id,kind\n1,new\n");
        assertThat(dryRun().loads().get(1).counts().spell())
                .isEqualTo("staged 1, inserted 1")
                .isEqualTo(run().succeeds().counts("items"));
    }
}
