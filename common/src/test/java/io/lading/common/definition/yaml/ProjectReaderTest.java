package io.lading.common.definition.yaml;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.common.dag.Dag;
import io.lading.common.dag.Definition;
import io.lading.common.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectReaderTest {
    private static final String LOAD = """
        pipeline: p
        loads:
          items:
            from: {files: inbox/*.csv}
            columns: {id: int, day: date}
            into: {table: dw.items, mode: merge, key: [id]}
        """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        day: date        | amount: decimal(18,2)              | 5 | quote the type: "decimal(18,2)"
        day: date        | day: dat                           | 5 | did you mean 'date'
        day: date        | day: varchar                       | 5 | needs a length
        day: date        | ID: int                            | 5 | already has a column 'id'
        day: date        | _row: int                          | 5 | staging keeps the name
        day: date        | day: {type: date, format: mm/dd/yyyy} | 5 | does not give a whole value
        key: [id]        | key: [idd]                         | 6 | did you mean 'id'
        , key: [id]      | ``                                 | 6 | needs a 'key'
        mode: merge      | mode: window                       | 6 | needs 'column'
        mode: merge      | mode: merge, batch_rows: 0         | 6 | not a whole number from 1
        files: inbox/*.csv | `files: "{day}.csv"`             | 4 | nor one of the pipeline's params
        key: [id]}       | key: [id}                          | 6 | not valid YAML
        inbox/*.csv      | inbox/*.csv, watermark: day        | 4 | only for a table, a query or an API
        files: inbox/*.csv | table: t, overlap: 5m            | 4 | only for a watermark
        files: inbox/*.csv | query: q, change_tracking: true  | 4 | only for a table
        inbox/*.csv      | inbox/*.csv, format: fixed         | 4 | needs 'widths'
        inbox/*.csv      | inbox/*.csv, archive: inbox        | 4 | another folder
        mode: merge      | mode: merge, track: [day]          | 6 | only for mode history
        mode: merge      | mode: append, deletes: remove      | 6 | merge and history
        merge, key: [id] | replace, surrogate: item_key       | 6 | number the rows anew
        mode: merge      | mode: history, effective: day, deletes: remove | 6 | no effective time
        """)
    void aSlipIsReportedOnceWithItsLineAndItsFix(String right, String wrong, int line, String advice) {
        assertThatThrownBy(() -> read(LOAD.replace(right, wrong)))
                .isInstanceOfSatisfying(UsageException.class, e -> assertThat(e.getMessage())
                        .startsWith("pipelines/p.yaml:" + line + ": ")
                        .contains(advice)
                        .hasLineCount(1));
    }

    @Test
    void deletesUnderAWatermarkNeedAKeyThatTheSourceHas() {
        assertThatThrownBy(() -> read(LOAD.replace("files: inbox/*.csv", "table: t, watermark: day")
                                .replace("key: [id]", "key: [twice]")
                        + "    deletes: remove\n    derive: {twice: id * 2}"))
                .hasMessageContaining("the key cannot be derived");
    }

    @Test
    void filesThatTwoLoadsTakeCannotBeArchived() {
        assertThatThrownBy(() -> read(LOAD + "  again: {from: {files: inbox/*.csv, archive: old}, columns: {id: int}}"))
                .hasMessageContaining("would find them gone");
    }

    @Test
    void shardsAreBoundedAndTakeTheirStepsNames() {
        assertThatThrownBy(() -> read(LOAD + "    shards: 101"))
                .hasMessageEndingWith("'101' is not a whole number from 1 to 100");
        assertThatThrownBy(() -> read(LOAD + "    shards:")).hasMessageContaining("'shards' needs a number");
        assertThatThrownBy(() -> read(LOAD + "    shards: 0"))
                .hasMessageEndingWith("'0' is not a whole number from 1 to 100");
        assertThatThrownBy(() -> read("pipeline: p\nloads: {a: {from: {table: t}, shards: 2}}"))
                .hasMessageContaining("'key' or its 'watermark'");
        assertThatThrownBy(
                        () -> read(
                                "pipeline: p\nloads: {a: {from: {table: t, watermark: w}, shards: 2}}\nsteps: {shard2_a: {sql: x}}"))
                .hasMessageContaining("'shard2_a' is taken");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{url: 'jdbc:sqlserver://h', password: hunter2}", "{url: 'jdbc:sqlserver://h;password=hunter2'}"
            })
    void aLiteralPasswordIsRefusedAndNotRepeated(String connection) throws IOException {
        Files.writeString(folder.resolve("lading.yaml"), "connections: {erp: " + connection + "}");
        assertThatThrownBy(() -> read(LOAD)).hasMessageContaining("${env:NAME}").hasMessageNotContaining("hunter2");
    }

    @Test
    void stepsFollowAfterReadsAndLookups() throws IOException {
        Dag dag = read(LOAD + """
              facts:
                from: {files: inbox/f.csv}
                columns: {id: int}
                lookups: {day: {table: DW.Items, match: [id]}}
                after: [prepare]
                into: {table: dw.facts, mode: append}
            steps:
              report: {sql: SELECT 1, reads: [dw.facts, dw.log]}
              prepare: {sql: SELECT 1, writes: [dw.log]}
            ignore_tables: [dw.log]
            """).dag();
        assertThat(dag.parents("stage_facts")).containsExactly("prepare");
        assertThat(dag.parents("load_facts")).containsExactlyInAnyOrder("validate_facts", "load_items");
        assertThat(dag.parents("report")).containsExactly("load_facts");
        assertThat(dag.remainingPaths(step -> 1L))
                .containsEntry("prepare", 5L)
                .containsEntry("stage_items", 5L)
                .containsEntry("report", 1L);
    }

    @Test
    void aCycleIsPrintedWithTheWayOut() {
        assertThatThrownBy(() ->
                        read("pipeline: p\nsteps:\n  a: {sql: x, after: [b], writes: [t]}\n  b: {sql: x, reads: [t]}"))
                .hasMessageContainingAll("b -> a -> b", "b waits for a because it reads t", "ignore_tables");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        schedule: nightly                                   |                                                  | is not a schedule
        catch_up: true                                      |                                                  | only for a schedule
        `schedule: "0 2 * * *"~params: {region: }`          |                                                  | needs a default
        trigger: {topic: a, files: b}                       |                                                  | exactly one of
        trigger: {topic: a, params: {day: data.day}}        |                                                  | params named 'day'
        trigger: {topic: a, window: {from: start}}          |                                                  | names the message's fields
        trigger: {table: t, filter: {a: b}}                 |                                                  | only for a topic
        trigger: {all: [{topic: a}], topic: b}              |                                                  | entries of 'all'
        owner: {email: the night shift}                     | alerts: {email: {host: h, from: a@b}}            | not an e-mail address
                                                            | `alerts: {webhooks: {a: {url: "https://h/x", format: slack}}}` | a literal chat webhook's URL
                                                            | `alerts: {heartbeat: "https://h/x?token=1"}`     | holds a secret
                                                            | environments: {prod: {retention: {history: 1y}}} | not a duration
        """)
    void refusesWhatCannotRunUnattended(String pipeline, String resources, String words) throws IOException {
        Files.writeString(folder.resolve("lading.yaml"), requireNonNullElse(resources, ""));
        assertThatThrownBy(() -> read(LOAD + requireNonNullElse(pipeline, "").replace('~', '\n')))
                .hasMessageContaining(words);
    }

    @Test
    void refusesPipelinesThatWouldStartEachOtherForEver() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("pipelines")).resolve("q.yaml"),
                "pipeline: q\ntrigger: {table: dw.items}\nsteps: {a: {sql: x, writes: [dw.totals]}}");
        assertThatThrownBy(() -> read(LOAD + "trigger: {table: DW.Totals}")).hasMessageContaining("for ever: p, q");
    }

    @Test
    void aVersionIsItsContentWithItsScripts() throws IOException {
        String yaml = "pipeline: p\nsteps: {a: {script: a.sql}}\n";
        Files.writeString(folder.resolve("a.sql"), "SELECT 1");
        Definition first = read(yaml);
        assertThat(read("\uFEFF" + yaml.replace("\n", "\r\n")).hash()).isEqualTo(first.hash());
        Files.writeString(folder.resolve("a.sql"), "SELECT 2");
        assertThat(read(yaml).hash()).isNotEqualTo(first.hash());
        assertThat(ProjectReader.read(first.bundle()).pipeline()).isEqualTo(first.pipeline());
    }

    private Definition read(String yaml) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("pipelines")).resolve("p.yaml"), yaml);
        return ProjectReader.read(folder, null).get(0);
    }
}
