package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.api.DeliveryStatement;
import io.lading.engine.api.Verification;
import io.lading.engine.support.Engine;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.Warehouse;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest extends LoadContract {

    private List<String> differences() {
        Verification found = project.verify("items");
        assertThat(found.result())
                .as(found.summary())
                .isEqualTo(found.differences().isEmpty() ? Verification.Result.AGREES : Verification.Result.DIFFERS);
        return found.differences().stream()
                .map(row -> row.kind() + " " + row.key() + " " + row.columns() + " " + row.cause())
                .toList();
    }

    private void files(String into) {
        load(
                "from: {files: \"inbox/*.csv\"}\ncolumns: {id: int, word: varchar(5)}\nmax_rejected: 50%\ninto: {table: items, "
                        + into + "}");
    }

    @Test
    void eachDifferenceOfATableGetsItsCauseAndAMendCorrectsItAndCanBeUndone() {
        Warehouse erp = connectErp(Engine.postgres());
        erp.execute(
                "CREATE TABLE src (id int, word varchar(9), stamp int)",
                "INSERT INTO src VALUES (1, 'a', 1), (2, 'b', 2), (3, 'c', 3), (4, 'd', 4), (5, 'e', 5), (6, 'f', 6), (7, 'g', 7)");
        load(
                "from: {connection: erp, table: src, watermark: stamp}\nderive: {loud: UPPER(word)}\ninto: {table: items, mode: merge, key: [id], deletes: remove}");
        run().succeeds();
        erp.execute("UPDATE src SET word = 'bb', stamp = 8 WHERE id = 2");
        run().succeeds();
        assertThat(differences()).isEmpty();

        erp.execute(
                "UPDATE src SET word = 'quiet' WHERE id IN (1, 2)",
                "DELETE FROM src WHERE id = 5",
                "INSERT INTO src VALUES (8, 'late', 2), (9, 'new', 20)",
                "UPDATE src SET word = 'newer', stamp = 21 WHERE id = 6");
        warehouse.execute(
                "UPDATE items SET word = 'C' WHERE id = 3",
                "DELETE FROM items WHERE id = 4",
                "INSERT INTO items (id, stamp) VALUES (99, 1)");

        assertThat(differences())
                .containsExactlyInAnyOrder(
                        "different 1 [word, loud] changed at the source with no new stamp",
                        "different 2 [word, loud] changed at the source with no new stamp",
                        "different 3 [word] changed in the target by something else",
                        "missing 4 [] deleted in the target by something else",
                        "missing 8 [] added at the source with no new stamp",
                        "extra 5 [] deleted at the source since run 2",
                        "extra 99 [] added in the target by something else");
        assertThat(project.verify("items").newer()).isEqualTo(2);

        List<String> before = contents("items");
        project.mend("items").succeeds();
        assertThat(differences()).isEmpty();
        undo(3).succeeds();
        assertThat(contents("items")).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: merge, key: [id]", "mode: append, key: [id]", "mode: history, key: [id]"})
    void filesAreHeldAgainstTheTargetInTheirOrder(String into) {
        files(into);
        project.write("inbox/a1.csv", "id,word\n1,one\n2,two\n3,too long\n4,too long\n");
        run().succeeds();
        project.write("inbox/a2.csv", "id,word\n2,deux\n4,four\n");
        run().succeeds();
        project.write("inbox/a3.csv", "id,word\n1,next\n");
        String rejected = "missing 3 [] rejected in run 1: TOO_LONG in word";
        assertThat(differences()).containsExactly(rejected);

        warehouse.execute("UPDATE items SET word = 'ONE' WHERE id = 1", "UPDATE items SET id = 40 WHERE id = 4");
        assertThat(differences())
                .containsExactly(
                        rejected,
                        "missing 4 [] deleted in the target by something else",
                        "different 1 [word] changed in the target by something else");
        assertThat(project.verify("items").kept()).isOne();

        assertThat(project.mend("items").succeeds().counts()).contains("inserted 1, updated 1, unchanged 1");
        assertThat(differences()).containsExactly(rejected.replace("run 1", "run 3"));
    }

    @Test
    void aRowThatAnEarlierDefinitionLoadedIsNotBlamedOnAnotherWriter() {
        String load =
                "from: {files: \"inbox/*.csv\"}\ncolumns: {id: int}\nderive: {more: id %s}\ninto: {table: items, mode: merge, key: [id]}";
        load(load.formatted("+ 2"));
        project.write("inbox/a1.csv", "id\n1\n2\n");
        run().succeeds();
        load(load.formatted("* 2"));
        project.write("inbox/a2.csv", "id\n2\n");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, unchanged 1");

        assertThat(differences()).containsExactly("different 1 [more] loaded under another definition, in run 1");
    }

    @Test
    void aRowWhoseLaterDeliveryIsGoneIsNeitherBlamedNorSetBack() {
        files("mode: merge, key: [id]");
        project.write("inbox/a1.csv", "id,word\n1,old\n2,two\n");
        run().succeeds();
        project.write("inbox/a2.csv", "id,word\n1,new\n");
        run().succeeds();
        project.remove("inbox/a2.csv");
        warehouse.execute("UPDATE items SET word = 'x' WHERE id = 2");

        assertThat(differences()).containsExactly("different 2 [word] changed in the target by something else");
        assertThat(project.verify("items").unchecked())
                .anyMatch(words -> words.contains("inbox/a2.csv"))
                .anyMatch(words -> words.endsWith("not checked: 1."));
        project.mend("items").succeeds();
        assertThat(contents("items")).containsExactly("1|new", "2|two");
    }

    @Test
    void withoutAKeyRowsAreCountedAndAMendAddsOnlyThoseThatAreMissing() {
        files("mode: append, surrogate: n");
        deliver("id,word\n1,same\n1,same\n2,two\n");
        warehouse.execute("DELETE FROM items WHERE n = 1");
        assertThat(project.verify("items").missing()).isOne();

        assertThat(project.mend("items").succeeds().counts()).isEqualTo("staged 3, inserted 1, unchanged 2");
        assertThat(differences()).isEmpty();
    }

    @Test
    void eachWindowIsHeldAgainstItsOwnExtractAndAMendObeysMaxDeleted() {
        load(
                "from: {files: \"inbox/{window_start:dd}.csv\"}\ncolumns: {id: int, day: date}\ninto: {table: items, mode: window, column: day, key: [id], max_deleted: 1}");
        project.write("inbox/01.csv", "id,day\n1,2026-06-01\n");
        project.write("inbox/02.csv", "id,day\n2,2026-06-02\n");
        run("--from", "2026-06-01", "--to", "2026-06-02").succeeds();
        run("--from", "2026-06-02", "--to", "2026-06-03").succeeds();
        warehouse.execute("INSERT INTO items VALUES (7, '2026-06-01'), (8, '2026-06-01'), (9, '2026-05-01')");
        assertThat(differences())
                .containsExactly(
                        "extra 7 [] added in the target by something else",
                        "extra 8 [] added in the target by something else");
        project.mend("items").fails("max_deleted");

        warehouse.execute("DELETE FROM items WHERE id = 8");
        project.mend("items").succeeds();
        assertThat(warehouse.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2", "9");
    }

    @Test
    void aFactKeepsItsVersionAndItsTimeAndASensitiveKeyIsMasked() {
        pipeline("""
            loads:
              shops: {from: {files: shops.csv}, columns: {code: int, town: varchar(9)}, into: {table: shops, mode: history, key: [code], surrogate: shop_key}}
              items:
                from: {files: items.csv}
                columns: {id: {type: int, sensitive: true}, code: int}
                derive: {seen: CURRENT_TIMESTAMP}
                lookups: {shop_key: {table: shops, match: [code]}}
                into: {table: items, mode: merge, key: [id]}
            """);
        project.write("shops.csv", "code,town\n1,Ayr\n");
        project.write("items.csv", "id,code\n4711,1\n4712,1\n");
        run().succeeds();
        project.write("shops.csv", "code,town\n1,Bath\n");
        run().succeeds();
        assertThat(differences()).isEmpty();
        assertThat(project.verify("items").unchecked())
                .singleElement()
                .asString()
                .contains("seen");

        warehouse.execute("DELETE FROM items WHERE id = 4712");
        assertThat(differences()).containsExactly("missing *** [] deleted in the target by something else");
        project.mend("items").succeeds();
        assertThat(warehouse.rows("SELECT shop_key FROM items ORDER BY id")).containsExactly("1", "2");
    }

    @Test
    void aStatementAccountsForEachRowAndTotalOfADelivery() {
        load("""
            from: {files: "inbox/*.csv", control: "{stem}.ctl"}
            columns: {id: int, amount: "decimal(9,2)", pay: {type: int, sensitive: true}}
            rules: {positive: amount > 0}
            max_rejected: 50%
            into: {table: items, mode: merge, key: [id]}
            """);
        project.write("inbox/a1.csv", "id,amount,pay\n1,10.50,7\n2,-3.25,7\n3,100,7\n");
        project.write("inbox/a1.ctl", "rows=3\namount=107.25");
        project.write("inbox/a2.csv", "id,amount,pay\n3,1,7\n");
        project.write("inbox/a2.ctl", "rows=1");
        run().succeeds();

        DeliveryStatement statement = warehouse
                .database()
                .call(session -> DeliveryStatement.find(session, "a1.csv"))
                .get(0);
        assertThat(statement.control()).isEqualTo("AGREED");
        assertThat(statement.rows()).isEqualTo(new DeliveryStatement.Totals(null, "3", "1", "1", "1"));
        assertThat(statement.totals())
                .containsExactly(
                        new DeliveryStatement.Totals("id", "6", "1", "2", "3"),
                        new DeliveryStatement.Totals("amount", "107.25", "10.50", "-3.25", "100.00"),
                        new DeliveryStatement.Totals("pay", "***", "***", "***", "***"));
    }

    @Test
    void aKeyThatTheTargetHasTwiceIsADifference() {
        warehouse.execute("CREATE TABLE items (id int, word varchar(5))");
        files("mode: merge, key: [id]");
        deliver("id,word\n1,one\n2,two\n");
        warehouse.execute("INSERT INTO items VALUES (2, 'two')");
        assertThat(differences())
                .singleElement()
                .asString()
                .startsWith("extra 2 [id] the target has this key more than once");
    }

    @Test
    void aMendOfOneWindowLeavesAKeyThatAnotherHasTakenAndFetchesOneThatHasStrayed() {
        pipeline("""
   window: {from: 2026-01-01, to: 2026-02-01}
   loads:
     items:
       from: {files: "inbox/{window_start:yyyyMM}.csv"}
       columns: {id: int, day: date}
       into: {table: items, mode: window, column: day, key: [id]}
   """);
        project.write("inbox/202601.csv", "id,day\n1,2026-01-05\n7,2026-01-07\n");
        project.write("inbox/202602.csv", "id,day\n7,2026-02-07\n");
        run().succeeds();
        run("--from", "2026-02-01", "--to", "2026-03-01").succeeds();
        List<String> before = contents("items");
        assertThat(differences()).isEmpty();
        warehouse.execute("UPDATE items SET day = '2027-01-05' WHERE id = 1");
        assertThat(differences()).singleElement().asString().startsWith("different 1 [day]");
        project.mend("items").succeeds();
        assertThat(contents("items")).isEqualTo(before);
        assertThat(differences()).isEmpty();
    }

    @Test
    void aMendDoublesNoRowThatHasBeenChangedInATargetWithoutAKey() {
        files("mode: append");
        deliver("id,word\n1,one\n2,two\n");
        warehouse.execute("UPDATE items SET word = 'x' WHERE id = 2");
        assertThat(project.verify("items").unchecked())
                .singleElement()
                .asString()
                .contains("once as missing and once as kept");
        project.mend("items").fails("a mend would double");
        assertThat(contents("items")).containsExactly("1|one", "2|x");
    }

    @Test
    void aMendKeepsNoFalseValueAsAVersion() {
        files("mode: history, key: [id], surrogate: item_key");
        deliver("id,word\n1,one\n2,two\n");
        List<String> before = contents("items");
        warehouse.execute("UPDATE items SET word = 'x' WHERE id = 2");
        assertThat(project.mend("items").succeeds().counts()).isEqualTo("staged 2, updated 1, unchanged 1");
        assertThat(contents("items")).isEqualTo(before);
    }

    @Test
    void aNumberThatDoesNotFitItsColumnCountsInTheTotals() {
        load("""
from: {files: inbox/items.csv, control: "{stem}.ctl"}
columns: {id: int, price: "decimal(4,2)"}
max_rejected: 100%
into: {table: items, mode: append}
""");
        project.write("inbox/items.ctl", "price=1001.6251\n");
        deliver("id,price\n1,1.50\n2,1000.00\n3,0.1251\n4,none\n");
        assertThat(warehouse.rows(
                        "SELECT delivered, loaded, rejected FROM etl.delivery_statements WHERE column_name = 'price'"))
                .containsExactly("1001.6251|1.50|1000.1251");
    }
}
