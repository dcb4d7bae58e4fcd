package io.lading.cli.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.engine.support.Io;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The examples of the first release, commit 2daefbb, still run. Their copies change only by an upgrade step of the changelog. */
class ReleasedExamplesTest extends Contract {
    @Test
    void incremental() {
        assertThat(runExample("incremental").counts("sales")).isEqualTo("staged 4, inserted 4");
        assertThat(run().succeeds().counts("sales")).isEqualTo("staged 5, inserted 4, updated 1");
        assertThat(warehouse.row("SELECT COUNT(*), SUM(amount) FROM dw.fact_sales"))
                .isEqualTo(warehouse.row("SELECT COUNT(*), SUM(amount) FROM till.sales"));
    }

    @Test
    void lineage() {
        assertThat(runExample("lineage").counts()).isEqualTo("staged 5, rejected 2, inserted 3");
        assertThat(project.lading("trace", "--table", "dw.customer_totals", "--key", "7")
                        .succeeds()
                        .out())
                .contains("inbox/sales.csv");
    }

    @Test
    void orders() {
        Call run = runExample("orders");
        assertThat(run.counts("customers")).isEqualTo("staged 41, rejected 1, inserted 40");
        assertThat(run.counts("orders")).isEqualTo("staged 200, rejected 7, inserted 193");
        assertThat(warehouse.row("SELECT SUM(orders) FROM dw.daily_sales")).isEqualTo("193");
    }

    private Call runExample(String name) {
        project.copy(
                Io.get(() -> Path.of(getClass().getResource("examples/" + name).toURI())));
        return run().succeeds();
    }
}
