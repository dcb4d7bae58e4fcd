package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.engine.support.Xlsx;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.util.Files;
import org.junit.jupiter.api.Test;

/** init writes a pipeline that loads its sample rightly, or says why it cannot. */
class InitTest extends Contract {
    private String written(String file, String... options) {
        project.lading(Stream.concat(Stream.of("init", file, "--name", "nightly"), Stream.of(options))
                        .toArray(String[]::new))
                .succeeds();
        String yaml = Files.contentOf(project.folder().resolve(PIPELINE).toFile(), StandardCharsets.UTF_8);
        project.remove(PIPELINE);
        return yaml;
    }

    /** Under a name of its own, so that one test can try many. */
    private List<String> loaded(String file, String text) {
        String name = file.substring(0, file.indexOf('.'));
        project.write(file, text);
        project.lading("init", file).succeeds();
        assertThat(project.lading("run", name, "--json").succeeds().counts()).doesNotContain("rejected");
        return warehouse.rows("SELECT * FROM dw.\"" + name + "\" ORDER BY 1");
    }

    private void refused(String text, String... words) {
        project.write("odd.txt", text);
        project.lading("init", "odd.txt").isRefused(words);
        assertThat(project.folder().resolve("pipelines/odd.yaml")).doesNotExist();
    }

    @Test
    void itSpellsANameInPlainLetters() {
        project.write("towns.csv", "Straße,Größe\nRing,1\n");
        assertThat(written("towns.csv")).contains("strasse:", "grosse:");
    }

    @Test
    void itFindsTheLayout() {
        assertThat(loaded("commas.csv", "day;amount\n01.02.2026;1,50\n02.02.2026;2,50\n03.02.2026;3,50\n"))
                .containsExactly("2026-02-01|1.50", "2026-02-02|2.50", "2026-02-03|3.50");
        assertThat(loaded("bare.csv", "01.02.2026;1,50\n02.02.2026;2,50\n"))
                .containsExactly("2026-02-01|1.50", "2026-02-02|2.50");
        assertThat(loaded("single.csv", "amount\n1,50\n2,50\n")).containsExactly("1.50", "2.50");
        assertThat(loaded("escaped.csv", "id,name\n1,\"Rod 3\\\" wide\"\n2,\\N\n"))
                .containsExactly("1|Rod 3\" wide", "2|NULL");
        assertThat(loaded("bulk.txt", "1\t\"Big\" Joe\n2\tAnn\n")).containsExactly("1|\"Big\" Joe", "2|Ann");
        assertThat(loaded("surplus.csv", "id,cheque\n1,,\n2,7,\n")).containsExactly("1|NULL", "2|7");
        assertThat(loaded("years.csv", "region,2025,2026\nEast,1,2\nWest,3,4\n"))
                .containsExactly("East|1|2", "West|3|4");
        assertThat(
                        loaded(
                                "bank.csv",
                                "Account;4711;\n\nday;text;amount;\n15/01/2026;Rent;-1.200,00 €;\n02/02/2026;Pay;7,50 €;\nTotal;;-1.192,50 €;\n"))
                .containsExactly("2026-01-15|Rent|-1200.00", "2026-02-02|Pay|7.50");
        assertThat(loaded(
                        "printed.rpt", "id    name\n----- --------\n    1 Hex nut\n    2 NULL\n\n(2 rows affected)\n"))
                .containsExactly("1|Hex nut", "2|NULL");
        assertThat(loaded(
                        "events.jsonl",
                        "{\"id\":1,\"to\":null,\"tags\":[1]}\n{\"id\":2,\"to\":{\"town\":\"Ulm\"},\"size\":1.234}\n"))
                .containsExactly("1|[1]|NULL|NULL", "2|NULL|Ulm|1.234");
    }

    @Test
    void itTypesWhatALoadCanReadAndSaysWhatIsOpen() {
        project.write("all.csv", """
            owed,grouped,tiny,flag,sex,bytes,fine,day,open,phone,cut,mixed,stamp
            (12.50),1'234.5,1.0E-2,t,F,0x00ff,2026-01-31 10:00:00.1234567,1/15/2026 6:00 PM,"1,234",+4930123,1.23457E+11,$1,1767225600
            $7.25,3,2.5,f,F,0x01,2026-01-31 10:00:00,2/3/2026,"2,000",+4940123,123,€2,1767225601
            """);
        assertThat(written("all.csv"))
                .contains(
                        "owed: decimal(18,2)",
                        "grouped: decimal(18,1)",
                        "tiny: double",
                        "flag: boolean",
                        "sex: varchar(20)",
                        "bytes: binary",
                        "fine: {type: \"timestamp\", round: true}",
                        "day: {type: \"timestamp\", format: month_first}",
                        "open: {type: \"int\", decimal: \".\"}  # these leave the decimal mark open",
                        "phone: varchar(20)",
                        "cut: varchar(50)  # a spreadsheet",
                        "mixed: varchar(20)  # these are amounts in more than one currency",
                        "stamp: bigint  # if these are times");
        project.write("open.csv", "id;size\n1;1.234\n");
        assertThat(written("open.csv")).contains("size: varchar(20)  # if these are numbers");
        project.write(
                "hours.xlsx",
                new Xlsx()
                        .formats("[h]:mm")
                        .sheet(Xlsx.header("id", "worked") + Xlsx.row(Xlsx.number(1), Xlsx.number(1.75, 1)))
                        .bytes());
        assertThat(written("hours.xlsx")).contains("id: int", "worked: varchar(20)  # these are elapsed times");
    }

    @Test
    void itRefusesWhatWouldLoadAsNonsense() {
        refused("1,50\n2,50\n", "decimal commas", "--separator");
        refused("id^name\n1^Nut\n", "several columns", "--separator");
        refused("007  Nut   12\n008  Bolt   3\n", "'widths'");
        refused("a,b;c\nd,e;f\n", "as well as", "--separator");
        refused("id,name\n1,Nut,3\n2,Bolt,4\n", "--separator");
        refused("id,5\n1,7\n2,8\n", "--header");
        assertThat(written("odd.txt", "--header")).contains("id: int", "from: \"5\"");
        assertThat(written("odd.txt", "--no-header")).contains("header: false", "column_2: int");
    }
}
