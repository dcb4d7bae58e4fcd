package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every staged row gets one outcome, and every fault a line in the quality log. */
class ValidationTest extends LoadContract {
    private static final String KEYED = """
        from: {files: inbox/*.csv}
        columns: {code: varchar(10), colour: varchar(10)}
        max_rejected: 100%
        into: {table: dw.items, mode: merge, key: [code]}
        """;
    private static final String WITH_LOOKUP = """
        from: {files: inbox/*.csv}
        columns: {id: int, shop: {type: varchar(5), store: false}}
        lookups: {shop_key: {table: dw.shops, match: {code: shop}, take: id}}
        max_rejected: 100%
        into: {table: dw.items, mode: append}
        """;

    @Test
    void aNullInAKeyNeverAddsARow() {
        load(KEYED.replace("[code]", "[code, colour]"));
        deliver("code,colour\nK1,\nK2,red\n");
        assertThat(run("--force").succeeds().counts()).isEqualTo("staged 2, rejected 1, unchanged 1");
        assertThat(faults()).containsExactly("2|MISSING_VALUE|colour");
        assertThat(warehouse.rows("SELECT code FROM dw.items")).containsExactly("K2");
    }

    @Test
    void aRepeatedKeyNamesBothLinesUnlessTheLastIsToWin() {
        load(KEYED);
        assertThat(deliver("code,colour\nK7,red\nK8,red\nK7,blue\n")).isEqualTo("staged 3, rejected 2, inserted 1");
        assertThat(faults()).containsExactly("2|DUPLICATE_KEY|code", "4|DUPLICATE_KEY|code");
        load(KEYED + "duplicates: last");
        assertThat(deliver("code,colour\nK7,red\nK8,green\nK7,blue\nK8,black\n"))
                .isEqualTo("staged 4, superseded 2, inserted 1, updated 1");
        assertThat(warehouse.rows("SELECT code, colour FROM dw.items ORDER BY code"))
                .containsExactly("K7|blue", "K8|black");
    }

    @Test
    void missingKeysAndKeysOfAnotherFileAreNotRepeats() {
        load(KEYED);
        project.write("inbox/a.csv", "code,colour\nK7,red\n,red\n,blue\nK7,blue\nK8,red\n");
        project.write("inbox/b.csv", "code,colour\nK8,blue\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 6, rejected 4, superseded 1, inserted 1");
        assertThat(faults())
                .containsExactly(
                        "2|DUPLICATE_KEY|code", "3|MISSING_VALUE|code", "4|MISSING_VALUE|code", "5|DUPLICATE_KEY|code");
    }

    @Test
    void keysCompareAsTheTargetsColumnDoes() {
        load(KEYED);
        assertThat(deliver("code,colour\nlot9,a\n\"lot9 \",b\nLOT9,c\n"))
                .isEqualTo(engine.pick("staged 3, inserted 3", "staged 3, rejected 3"));
        warehouse.execute(
                "CREATE TABLE dw.padded (code char(10) «|COLLATE Latin1_General_CS_AS» PRIMARY KEY, colour varchar(10))");
        load(KEYED.replace("dw.items", "dw.padded"));
        assertThat(run().succeeds().counts()).isEqualTo("staged 3, rejected 2, inserted 1");
        assertThat(faults()).containsExactly("2|DUPLICATE_KEY|code", "3|DUPLICATE_KEY|code");
    }

    @Test
    void aLookupRejectsAMissAndPassesNullOn() {
        warehouse.execute(
                "CREATE SCHEMA dw",
                "CREATE TABLE dw.shops (id int, code varchar(5))",
                "INSERT INTO dw.shops VALUES (10, 'a'), (11, 'z'), (12, 'z')");
        load(WITH_LOOKUP);
        assertThat(deliver("id,shop\n1,a\n2,\n3,b\n")).isEqualTo("staged 3, rejected 1, inserted 2");
        assertThat(warehouse.rows("SELECT * FROM dw.items ORDER BY id")).containsExactly("1|10", "2|NULL");
        assertThat(faults()).containsExactly("4|UNKNOWN_KEY|shop");
        project.write("inbox/items.csv", "id,shop\n4,z\n");
        run().fails("more than one row in dw.shops", "'z'");

        // A large load asks the dimension first.
        project.write(
                "inbox/items.csv",
                IntStream.range(4, 10_010).mapToObj(id -> id + ",z\n").collect(joining("", "id,shop\n", "")));
        run().fails("more than one row in dw.shops", "'z'");
        warehouse.execute("DELETE FROM dw.shops WHERE id = 12");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 10006, inserted 10006");
    }

    @Test
    void aRuleKeepsARowFromWhatCannotBeDerivedForIt() {
        warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.items (pieces int, share int NOT NULL)");
        load("""
            from: {files: inbox/*.csv}
            columns: {pieces: int}
            derive: {share: 12 / pieces}
            rules: {some: pieces > 0}
            max_rejected: 1
            into: {table: dw.items, mode: append}
            """);
        assertThat(deliver("pieces\n0\n4\n")).isEqualTo("staged 2, rejected 1, inserted 1");
        assertThat(faults()).containsExactly("2|RULE_FAILED|pieces");
    }

    @Test
    void aSensitiveValueIsLoadedButNotLogged() {
        load(KEYED.replace("code: varchar(10)", "code: {type: varchar(6), sensitive: true}"));
        assertThat(deliver("code,colour\nsecret,red\nsecret2,red\nsecre3,much too green\nsecre4\n"))
                .isEqualTo("staged 4, rejected 3, inserted 1");
        assertThat(warehouse.rows("SELECT source_key, raw_value FROM etl.data_quality_log ORDER BY source_line"))
                .containsExactly("***|***", "***|much too green", "NULL|***");
        assertThat(warehouse.rows("SELECT raw_row FROM etl.rejected_rows")).containsOnly("***");
        assertThat(warehouse.row("SELECT code FROM dw.items")).isEqualTo("secret");
    }
}
