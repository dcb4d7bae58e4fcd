package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.engine.api.RowTrace;
import io.lading.engine.support.LoadContract;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A trace tells of rows that have gone, and of no other key than the one asked for. */
class RowTraceTest extends LoadContract {

    private List<String> trace(Function<RowTrace, RowTrace.Result> way) {
        List<Load> loads =
                ProjectReader.read(project.folder(), null).get(0).pipeline().loads();
        return warehouse.database().call(session -> way.apply(new RowTrace(session, loads))).hops().stream()
                .map(hop -> hop.batchId() + " " + hop.outcome()
                        + (hop.note() != null && hop.note().contains("not known") ? " or later" : ""))
                .toList();
    }

    private List<String> back(String key) {
        return trace(trace -> trace.back(TableName.parse("items"), key, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mode: merge, deletes: remove              | 3 DELETED
            mode: merge, deletes: inactive            | 3 DELETED
            mode: history, deletes: remove            | 3 DELETED
            mode: replace                             | 3 DELETED
            mode: merge, deletes: remove, undo: false | 2 DELETED or later
            """)
    void aRowThatAnExtractLacksIsDeletedByThatRun(String into, String deletion) {
        load("{from: {files: inbox/*.csv}, columns: {id: int, n: int}, into: {table: items, key: [id], " + into + "}}");
        deliver("id,n\n1,1\n2,1\n3,1\n4,1\n");
        deliver("id,n\n1,1\n3,1\n4,1\n");
        deliver("id,n\n1,1\n4,1\n");
        deliver("id,n\n1,1\n");

        assertThat(back("3")).hasSize(2).startsWith(deletion);
        assertThat(back("1")).singleElement().asString().endsWith("INSERTED");
        assertThat(trace(trace -> trace.forward("items", "4")))
                .startsWith("1 INSERTED")
                .last()
                .asString()
                .contains("DELETED");
    }

    @Test
    void keysThatDifferInCaseAreApartWhereTheTargetTellsThemApart() {
        warehouse.execute("CREATE TABLE items (code varchar(5)«| COLLATE Latin1_General_CS_AS» PRIMARY KEY, n int)");
        load(
                "{from: {files: inbox/*.csv}, columns: {code: varchar(5), n: int}, into: {table: items, mode: merge, key: [code]}}");
        deliver("code,n\nab,1\n");
        deliver("code,n\nAB,2\n");
        deliver("code,n\nAB,3\n");

        assertThat(back("ab")).containsExactly("1 INSERTED");
        assertThat(back("AB")).containsExactly("3 UPDATED");
        assertThat(trace(trace -> trace.forward("items", "AB"))).containsExactly("2 INSERTED", "3 UPDATED");
    }
}
