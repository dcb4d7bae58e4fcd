package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Project;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The projects under examples/ run as they are, on every engine. */
class ExamplesTest extends Contract {
    @Test
    void incremental() {
        project.copy(Project.CHECKOUT.resolve("examples/incremental"));
        assertThat(run().succeeds().counts("sales")).isEqualTo("staged 4, inserted 4");
        Call second = run().succeeds();
        assertThat(second.counts("sales")).isEqualTo("staged 5, inserted 4, updated 1");
        assertThat(second.counts("shops")).isEqualTo("staged 1, updated 1");
        assertThat(warehouse.row("SELECT COUNT(*), SUM(amount) FROM dw.fact_sales"))
                .isEqualTo(warehouse.row("SELECT COUNT(*), SUM(amount) FROM till.sales"));
        assertThat(warehouse.row("SELECT COUNT(*) FROM dw.dim_shop")).isEqualTo("4");
    }

    @Test
    void replication() {
        project.copy(Project.CHECKOUT.resolve("examples/replication"));

        Stream.of("open_shop", "replica", "open_shop", "replica")
                .forEach(pipeline -> run(pipeline).succeeds());

        assertThat(warehouse.rows("SELECT * FROM raw.customers WHERE id = 1"))
                .containsExactly("1|North|2026-01-05T00:00|NO");
        assertThat(warehouse.rows("SELECT id FROM raw.orders UNION ALL SELECT -order_id FROM raw.refunds ORDER BY 1"))
                .containsExactly("-2", "1", "3");
    }

    @Test
    void orders() {
        project.copy(Project.CHECKOUT.resolve("examples/orders"));
        Call run = run().succeeds();
        assertThat(run.counts("customers")).isEqualTo("staged 41, rejected 1, inserted 40");
        assertThat(run.counts("orders")).isEqualTo("staged 200, rejected 7, inserted 193");
        assertThat(steps()).hasSize(7).allMatch(step -> step.endsWith("|COMPLETED|1"));
        assertThat(warehouse.row("SELECT SUM(orders), SUM(amount) FROM dw.daily_sales"))
                .isEqualTo(warehouse.row("SELECT COUNT(*), SUM(amount) FROM dw.fact_orders"));
    }

    @Test
    void partner() {
        project.copy(Project.CHECKOUT.resolve("examples/partner"));
        assertThat(run().succeeds().counts()).isEqualTo("staged 5, inserted 5");
        assertThat(project.folder().resolve("out/totals_1.csv"))
                .hasContent("shop,sales,amount\nNorth,2,19.75\nSouth,3,35.00");
        assertThat(project.folder().resolve("out/totals_1.ctl")).hasContent("rows=2\nsales=5\namount=54.75");
        assertThat(project.folder().resolve("out/totals_1.csv.done")).isEmptyFile();
    }
}
