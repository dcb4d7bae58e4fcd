package io.lading.cli.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.engine.support.Io;
import io.lading.engine.support.SharedData;
import io.lading.engine.support.Warehouse;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Microsoft's AdventureWorks samples, held against the totals of their files. */
class AdventureWorksTest extends Contract {
    private static final Pattern COLUMN = Pattern.compile("^\\| \\d+ \\| (\\w+) \\| (\\S+).*", Pattern.MULTILINE);

    /** A load of one of a sample's files, with the columns and the key that its columns.md lists. */
    private static String copy(String sample, String table, String from, String into) {
        Path folder = SharedData.folder(sample);
        String section = Io.get(() -> Files.readString(
                        SharedData.folder(sample.replace("-utf16", "")).resolve("columns.md")))
                .split("## " + table + " ")[1]
                .split("\n## ")[0];
        String columns = COLUMN.matcher(section)
                .results()
                .map(column -> column.group(1) + ": \"" + column.group(2).replaceFirst("^(xml|Name)$", "text") + "\"")
                .collect(joining(", "));
        Matcher key = Pattern.compile("Unique key: (.*)").matcher(section);
        assertThat(key.find()).isTrue();
        return "  %s:\n    from: {files: %s/%1$s.csv*, header: false, quote: none, %s}\n    columns: {%s}\n    into: {%s.%1$s, mode: merge, key: [%s]}\n"
                .formatted(table, folder, from, columns, into, key.group(1).replace(" +", ","));
    }

    private static String copies(String sample, String tables, String from, String into) {
        return Stream.of(tables.split(" "))
                .map(table -> copy(sample, table, from, into))
                .collect(joining("", "loads:\n", ""));
    }

    @Test
    void theWarehouseLoadsAndItsUtf16ExportChangesNoRow() {
        String exported = "FactFinance DimAccount DimGeography DimOrganization DimReseller";
        pipeline(copies(
                "adventureworks-dw",
                exported + " FactCurrencyRate FactCallCenter DimCurrency DimDate DimDepartmentGroup DimScenario",
                "separator: \"|\"",
                "table: dw"));
        run().succeeds();
        assertThat(warehouse.row("SELECT rows_staged, rows_loaded FROM etl.batch_control"))
                .isEqualTo("59029|59029");
        assertThat(
                        warehouse.row(
                                "SELECT COUNT(*), SUM(CAST(Amount AS decimal(18,2))), COUNT(DISTINCT DateKey) FROM dw.FactFinance"))
                .isEqualTo("39409|1358640412.70|39");
        assertThat(warehouse.row("SELECT CAST(SUM(AverageRate) AS decimal(18,6)) FROM dw.FactCurrencyRate"))
                .isEqualTo("7475.681521");
        assertThat(warehouse.row("SELECT SUM(Calls), SUM(Orders) FROM dw.FactCallCenter"))
                .isEqualTo("43349|30217");
        assertThat(warehouse.row("SELECT SUM(AnnualSales) FROM dw.DimReseller")).isEqualTo("1110900000.0000");
        assertThat(warehouse.row("SELECT COUNT(*) FROM dw.DimGeography WHERE PostalCode LIKE '0%'"))
                .isEqualTo("24");

        pipeline(copies("adventureworks-dw-utf16", exported, "separator: \"|\", encoding: utf-16", "table: dw"));
        run().succeeds();
        assertThat(warehouse.row(
                        "SELECT SUM(rows_staged), SUM(rows_unchanged) FROM etl.load_accounts WHERE batch_id = 2"))
                .isEqualTo("40878|40878");
    }

    @Test
    void customersThatShareOneStampArePulledInChunksAcrossAKill() {
        Warehouse erp = connectErp(engine);
        pipeline(copies("adventureworks-oltp", "Customer", "separator: tab", "connection: erp, table: sales"));
        run().succeeds();
        load("""
            from: {connection: erp, table: sales.Customer, watermark: ModifiedDate}
            into: {table: dw.customers, mode: append, key: [CustomerID], batch_rows: 1000}
            """);
        project.lading("migrate").succeeds();
        killRunAt("stage_items", 9000, "etl.lading_load", "rows_staged = 10000");
        // Only an extract that goes on from its checkpoint still has this row as it was.
        erp.execute("UPDATE sales.Customer SET AccountNumber = 'changed' WHERE CustomerID = 1");
        assertThat(resume().succeeds().counts()).isEqualTo("staged 19820, inserted 19820");
        assertThat(warehouse.row("SELECT AccountNumber FROM dw.customers WHERE CustomerID = 1"))
                .isEqualTo("AW00000001");
        assertThat(warehouse.rows("SELECT CustomerID FROM dw.customers ORDER BY 1"))
                .isEqualTo(erp.rows("SELECT CustomerID FROM sales.Customer ORDER BY 1"));
        erp.execute("UPDATE sales.Customer SET AccountNumber = 'AW00000001' WHERE CustomerID = 1");
        assertThat(run().succeeds().counts()).isEmpty();
    }

    @Test
    void purchaseOrdersBecomeAStarWithNoStepButLoads() {
        connectErp(engine);
        String days = LocalDate.of(2022, 1, 1)
                .datesUntil(LocalDate.of(2027, 1, 1))
                .map(LocalDate::toString)
                .collect(joining("\n", "day\n", "\n"));
        project.write("days.csv", days);
        pipeline(copies(
                        "adventureworks-oltp",
                        "PurchaseOrderHeader PurchaseOrderDetail ProductCostHistory",
                        "separator: tab",
                        "connection: erp, table: oltp")
                + copy(
                        "adventureworks-oltp",
                        "ProductModel",
                        "separator: \"+|\", row_end: \"&|\\n\"",
                        "connection: erp, table: oltp")
                + """
              dates:
                from: {files: days.csv}
                columns: {day: date}
                into: {table: dw.dim_date, mode: merge, key: [day], surrogate: date_key}
              costs:
                from: {connection: erp, table: oltp.ProductCostHistory}
                columns: {ProductID: int, StartDate: timestamp, StandardCost: money}
                into: {table: dw.dim_cost, mode: history, key: [ProductID], effective: StartDate, surrogate: cost_key}
              purchases:
                from:
                  connection: erp
                  query: >-
                    SELECT d.PurchaseOrderDetailID, d.ProductID, d.LineTotal, CAST(h.OrderDate AS date) AS ordered,
                    CAST(h.ShipDate AS date) AS shipped, CAST(d.DueDate AS date) AS due
                    FROM oltp.PurchaseOrderHeader h JOIN oltp.PurchaseOrderDetail d ON d.PurchaseOrderID = h.PurchaseOrderID
                reads: [oltp.PurchaseOrderHeader, oltp.PurchaseOrderDetail]
                lookups:
                  ordered_key: {table: dw.dim_date, match: {day: ordered}, take: date_key}
                  shipped_key: {table: dw.dim_date, match: {day: shipped}, take: date_key}
                  due_key: {table: dw.dim_date, match: {day: due}, take: date_key}
                  cost_key: {table: dw.dim_cost, match: [ProductID], as_of: ordered, missing: unknown}
                into: {table: dw.fact_purchases, mode: merge, key: [PurchaseOrderDetailID]}
            """);
        Call run = run().succeeds();
        assertThat(run.counts("ProductModel")).isEqualTo("staged 128, inserted 128");
        assertThat(run.counts("purchases")).isEqualTo("staged 8845, inserted 8845");
        assertThat(warehouse.row("""
            SELECT COUNT(*), SUM(f.LineTotal) FROM dw.fact_purchases f JOIN dw.dim_cost c ON c.cost_key = f.cost_key
            JOIN dw.dim_date o ON o.date_key = f.ordered_key AND o.day = f.ordered JOIN dw.dim_date s ON s.date_key = f.shipped_key AND s.day = f.shipped
            JOIN dw.dim_date d ON d.date_key = f.due_key AND d.day = f.due
            """)).isEqualTo("8845|63791994.8380");
        assertThat(
                        warehouse.rows(
                                "SELECT f.ProductID, f.ordered, c.StandardCost FROM dw.fact_purchases f JOIN dw.dim_cost c ON c.cost_key = f.cost_key WHERE f.cost_key <> -1"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row).endsWith("|" + costOn(row.split("\\|")[0], row.split("\\|")[1])));
    }

    /** From the file itself: the last cost that had started by that day or, before any had, the first. */
    private static BigDecimal costOn(String product, String day) {
        List<String[]> costs = Io.get(() -> Files.readAllLines(
                        SharedData.folder("adventureworks-oltp").resolve("ProductCostHistory.csv")))
                .stream()
                .map(line -> line.split("\t"))
                .filter(cost -> cost[0].equals(product))
                .sorted(Comparator.comparing(cost -> cost[1]))
                .toList();
        return new BigDecimal(costs.stream()
                .filter(cost -> cost[1].substring(0, day.length()).compareTo(day) <= 0)
                .reduce(costs.get(0), (earlier, later) -> later)[3]);
    }
}
