package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.engine.support.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Input at and past the stated limits, in a process whose heap is 256 MB. */
class LimitsTest extends Contract {
    private void items(String file, String more) {
        load("{from: {files: %s}, columns: {id: int}, %s into: {table: items, mode: append}}".formatted(file, more));
    }

    private Call capped(String... arguments) {
        return project.start(arguments).end();
    }

    @Test
    void aWorkbookThatWouldUseUpTheHeapIsRefusedByName() {
        items("a.xlsx", "");
        for (int characters : List.of(5_000_000, 150_000_000)) {
            project.write(
                    "a.xlsx",
                    new Xlsx()
                            .sheet(Xlsx.header("id") + Xlsx.row(Xlsx.text("x".repeat(characters))))
                            .bytes());
            capped("run").fails("a.xlsx has a cell or a row that is over the limit");
        }
        project.write(
                "a.xlsx",
                new Xlsx()
                        .sharedTexts("<si><t>x</t></si>".repeat(1_000_000))
                        .sheet(Xlsx.header("id"))
                        .bytes());
        capped("run").fails("a.xlsx has distinct texts of more than");
    }

    @Test
    void aTimeoutIsHeardAmongEndlessBlankLines() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(gzip("id\n1\n"));
        byte[] blanks = gzip("\n".repeat(10_000_000));
        for (int member = 0; member < 2000; member++) {
            file.write(blanks);
        }
        project.write("a.csv.gz", file.toByteArray());
        items("a.csv.gz", "timeout: 2s,");
        capped("run").fails("timeout");
    }

    @Test
    void aVeryWideHeaderLoads() {
        String others =
                IntStream.range(0, 200_000).mapToObj(column -> ",c" + column).collect(joining());
        project.write("a.csv", "id" + others + "\n1" + ",".repeat(200_000) + "\n");
        items("a.csv", "");
        assertThat(capped("run", "--json").succeeds().counts()).isEqualTo("staged 1, inserted 1");
    }

    @Test
    void longRejectedValuesAreCutForShowingAndKeptWhole() {
        project.write("a.csv", "id\n" + "x".repeat(100_000) + "\n");
        items("a.csv", "max_rejected: 1,");
        run().succeeds();
        assertThat(project.lading("rejects").succeeds().out()).contains("xxx").hasSizeLessThan(5000);
        assertThat(project.lading("rejects", "--csv").succeeds().out()).contains("x".repeat(100_000));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }
}
