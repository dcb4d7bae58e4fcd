package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.engine.support.Packed;
import io.lading.engine.support.TestApi;
import io.lading.engine.support.Xlsx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    /** Each input would fill the heap, or more than fill it, if it were taken whole. */
    @Test
    void eachKindOfInputThatIsPastItsLimitIsRefusedByName() throws IOException {
        byte[] letters = gzip("x".repeat(10_000_000));
        Map<String, String> starts = Map.of(
                "a.csv.gz", "id\n", "b.csv.gz", "id\n\"", "c.jsonl.gz", "{\"id\": \"", "d.json.gz", "[{\"id\": \"");
        for (Map.Entry<String, String> start : starts.entrySet()) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            file.write(gzip(start.getValue()));
            Collections.nCopies(50, letters).forEach(file::writeBytes);
            project.write(start.getKey(), file.toByteArray());
        }
        project.write("e.zip", Packed.zip("e.csv", "id\n" + "1\n".repeat(55_000_000)));
        project.write(
                "f.zip",
                Packed.zip(IntStream.rangeClosed(0, 100_000)
                        .boxed()
                        .flatMap(member -> Stream.of(member + ".csv", ""))
                        .toArray()));
        project.write(
                "g.parquet",
                Packed.parquet(
                        "optional binary id (STRING);",
                        List.of(1),
                        (number, row) -> row.append("id", "x".repeat(20_000_000))));
        project.write("h.csv", "id\n1\n");
        project.write("h.csv.ctl", "x".repeat(100_000));
        Map<String, String> sources = new TreeMap<>(
                Map.of("h", "files: h.csv, control: '{file}.ctl'", "i", "connection: crm, path: /items, paging: none"));
        Stream.concat(starts.keySet().stream(), Stream.of("e.zip", "f.zip", "g.parquet"))
                .forEach(file -> sources.put(file.substring(0, 1), "files: " + file));
        pipeline(sources.entrySet().stream()
                .map(each -> "  %s: {from: {%s}, columns: {id: int}, into: {table: %1$s, mode: append}}\n"
                        .formatted(each.getKey(), each.getValue()))
                .collect(joining("", "defaults: {retries: 0, pool: one}\nloads:\n", "")));
        try (TestApi api = new TestApi()) {
            project.write(
                    "lading.yaml", "pools: {one: 1}\nconnections: {crm: {url: '%s', auth: none}}".formatted(api.url()));
            api.serve(request -> {
                request.exchange().sendResponseHeaders(200, 0);
                for (int megabytes = 0; megabytes < 500; megabytes++) {
                    request.exchange()
                            .getResponseBody()
                            .write(" ".repeat(1 << 20).getBytes(StandardCharsets.UTF_8));
                }
            });
            capped("run").fails();
        }
        assertThat(warehouse.rows("SELECT step_name, error_message FROM etl.step_control WHERE step_status = 'FAILED'"))
                .hasSameSizeAs(sources.keySet())
                .allSatisfy(failure -> assertThat(failure).containsAnyOf("limit of", "would expand"));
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
        project.write("a.csv", "id\n" + ("x".repeat(1_000_000) + "\n").repeat(100));
        items("a.csv", "max_rejected: 100,");
        run().succeeds();
        assertThat(project.lading("rejects").succeeds().out()).contains("xxx").hasSizeLessThan(200_000);
        assertThat(project.start(Map.of("_JAVA_OPTIONS", "-Xmx96m"), "rejects", "--csv")
                        .end()
                        .succeeds()
                        .out()
                        .length())
                .isGreaterThan(100_000_000);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }
}
