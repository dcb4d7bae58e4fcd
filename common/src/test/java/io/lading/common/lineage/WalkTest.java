package io.lading.common.lineage;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.database.SqlSyntax;
import io.lading.common.database.sqlserver.SqlServerDialect;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WalkTest {
    private static final Map<String, String> MODULES = Map.of(
            "dw.v_sales",
                    "CREATE VIEW dw.v_sales WITH SCHEMABINDING AS SELECT s.id, net = s.amount - s.tax, c.town FROM dw.sales s JOIN dw.customer c ON c.id = s.customer",
            "dw.v_one", "CREATE VIEW dw.v_one AS SELECT id, town AS place FROM dw.customer",
            "dbo.log_it",
                    "CREATE PROCEDURE dbo.log_it @what varchar(50) WITH EXECUTE AS OWNER AS INSERT dbo.run_log (what) VALUES (@what) EXEC log_it 'again'",
            "dw.rate",
                    "CREATE FUNCTION dw.rate(@d date) RETURNS money AS BEGIN RETURN (SELECT TOP 1 rate FROM dw.rates WHERE day = @d) END");
    private static final Map<String, List<String>> COLUMNS = Map.of(
            "dw.sales",
            List.of("id", "customer", "amount", "tax"),
            "dw.customer",
            List.of("id", "town"),
            "dw.totals",
            List.of("town", "total"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        INSERT INTO t SELECT 1 FROM a UNION ALL SELECT 2 FROM [b c] WITH (NOLOCK) SELECT * FROM d       | a, b c, d | t
        INSERT t (x) SELECT TOP (5) x FROM a DELETE u DELETE FROM v WHERE x IN (SELECT x FROM b)        | a, b, v   | t, u, v
        UPDATE t SET x = CASE WHEN y = 1 THEN 2 ELSE 3 END SET NOCOUNT ON UPDATE u SET x = 1            | t, u      | t, u
        UPDATE a SET x = b.x FROM dbo.t AS a INNER JOIN u b ON a.k = b.k OPTION (RECOMPILE)             | t, u      | t
        DELETE a FROM t a LEFT JOIN u ON a.k = u.k WHERE NOT EXISTS (SELECT 1 FROM v)                   | t, u, v   | t
        DELETE TOP (100) FROM t OUTPUT deleted.k INTO gone WHERE k > @k                                 | t         | gone, t
        UPDATE TOP (10) t WITH (ROWLOCK) SET n += 1 WHERE d < DATEADD(day, -1, GETDATE())               | t         | t
        INSERT INTO t WITH (TABLOCK) (x) SELECT CONVERT(varchar(10), d, 112) FROM a                     | a         | t
        IF EXISTS (SELECT 1 FROM a) BEGIN TRUNCATE TABLE t END ELSE SET @n = (SELECT COUNT(*) FROM b)   | a, b      | t
        ;WITH c (k) AS (SELECT k FROM a), e AS (SELECT * FROM c) INSERT INTO t SELECT * FROM e          | a         | t
        WITH c AS (SELECT *, ROW_NUMBER() OVER (ORDER BY k) AS n FROM t) DELETE FROM c WHERE n > 1      | t         | t
        MERGE t AS x USING a ON x.k = a.k WHEN MATCHED THEN UPDATE SET v = a.v WHEN NOT MATCHED BY SOURCE THEN DELETE; | a, t      | t
        SELECT k INTO #w FROM a; INSERT INTO @v SELECT k FROM #w; SELECT * INTO t FROM @v; DROP TABLE #w | a        | t
        DECLARE c CURSOR FOR SELECT k FROM a OPEN c FETCH NEXT FROM c INTO @k CLOSE c                   | a         |
        SELECT @n = COUNT(*) FROM a CROSS APPLY (SELECT TOP 1 k FROM b WHERE b.k = a.k) x               | a, b      |
        /* DELETE FROM no */ PRINT 'INSERT INTO no SELECT 1' -- UPDATE no SET x = 1                     |           |
        INSERT INTO t EXEC @r = dbo.log_it @what = 'x'                                                  |           | run_log, t
        SELECT dw.rate(:window_start) FROM other.dw.a                                                   | dw.rates, other.dw.a |
        UPDATE dw.v_one SET place = 'x'                                                                 | dw.customer | dw.customer
        INSERT Here.dw.t SELECT * FROM [here].dbo.a ALTER TABLE s SWITCH PARTITION 1 TO dw.f PARTITION 1 | a        | dw.f, dw.t, s
        INSERT INTO t SELECT k FROM a ON CONFLICT (k) DO UPDATE SET v = excluded.v                      | a         | t
        WITH gone AS (DELETE FROM a RETURNING k) INSERT INTO t SELECT k FROM gone                       |           | a, t
        CREATE TEMP TABLE w AS SELECT k FROM a; CREATE TABLE IF NOT EXISTS t (k int); TRUNCATE u, w     | a         | t, u
        DO $$ BEGIN IF x THEN UPDATE t SET k = 1; ELSE PERFORM 1 FROM a; END IF; END $$                 | a, t      | t
        """)
    void findsWhatIsReadAndWritten(String sql, String reads, String writes) {
        Footprint found = walk(sql);
        assertThat(List.of(String.join(", ", found.reads()), String.join(", ", found.writes()), found.unknowns()))
                .containsExactly(requireNonNullElse(reads, ""), requireNonNullElse(writes, ""), List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        INSERT INTO dw.totals SELECT town, SUM(net) FROM dw.v_sales WHERE id > 0 GROUP BY town | total < dw.sales.amount, total < dw.sales.tax, town < dw.customer.town
        UPDATE t SET total = total + (SELECT MAX(amount) FROM dw.sales) FROM dw.totals t       | total < dw.sales.amount
        SELECT amount AS a INTO #w FROM dw.sales INSERT dw.totals (total) SELECT a FROM #w     | total < dw.sales.amount
        INSERT dw.totals (town) SELECT town FROM dw.customer UNION SELECT name FROM outside    | town < dw.customer.town, town < outside.name
        INSERT dw.totals (total) SELECT x FROM one, two                                        |
        INSERT dw.customer SELECT town FROM dw.totals                                          | town < dw.totals.town
        CREATE TEMP TABLE w (a int, b numeric(9,2), PRIMARY KEY (a)); INSERT INTO w SELECT id, tax FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        CREATE TEMP TABLE w (b int, c int) ON COMMIT DELETE ROWS; INSERT INTO w SELECT tax FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        CREATE TEMP TABLE w ON COMMIT DROP AS SELECT tax AS b FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        CREATE TEMP TABLE w (a, b) AS SELECT id, tax FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        CREATE TEMP TABLE w (LIKE dw.customer, b int); INSERT INTO w SELECT 1, 2, tax FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        SELECT tax AS b INTO TEMP w FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        SELECT tax AS b INTO TEMPORARY TABLE w FROM dw.sales; INSERT INTO dw.totals (total) SELECT b FROM w | total < dw.sales.tax
        CREATE TABLE #w (n int IDENTITY(1,1), [b] money) INSERT #w SELECT tax FROM dw.sales INSERT INTO dw.totals (total) SELECT b FROM #w | total < dw.sales.tax
        MERGE dw.totals t USING (SELECT * FROM dw.customer) s ON 1 = 0 WHEN NOT MATCHED THEN INSERT (town) VALUES (town); | town < dw.customer.town
        """)
    void followsColumns(String sql, String expected) {
        assertThat(walk(sql).unknowns()).isEmpty();
        assertThat(walk(sql).columns().stream()
                        .map(each -> each.column() + " < " + each.fromTable() + "." + each.fromColumn())
                        .collect(joining(", ")))
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        EXEC (@sql)                              | dynamic SQL (EXEC (@sql))
        EXEC sys.sp_executesql N'secret'         | dynamic SQL (EXEC sys.sp_executesql N'')
        EXECUTE format('TRUNCATE %I', name)      | dynamic SQL
        EXEC elsewhere.dbo.fill                  | elsewhere.dbo.fill, which is not in this database
        UPDATE dw.v_sales SET town = 'x'         | several tables
        SELECT * INTO #w FROM outside INSERT t (x) SELECT x FROM #w | the temporary table w
        DECLARE @w TABLE (x int) INSERT @w SELECT id FROM dw.sales INSERT t (x) SELECT x FROM @w | the temporary table w
        INSERT t (x) SELECT x FROM #theirs       | the temporary table theirs
        INSERT INTO t SELECT FROM WHERE          | could not be parsed
        """)
    void saysWhereItCannotTell(String sql, String words) {
        assertThat(walk(sql).unknowns()).singleElement().asString().contains(words);
    }

    private static Footprint walk(String sql) {
        return Walk.ofScript(sql, new Schema() {
            @Override
            public SqlSyntax syntax() {
                return new SqlServerDialect().syntax();
            }

            @Override
            public Optional<Module> module(TableName name) {
                return MODULES.entrySet().stream()
                        .filter(each ->
                                TableName.parse(each.getKey()).identity().equals(name.identity()))
                        .findFirst()
                        .map(each -> new Module(each.getValue().startsWith("CREATE VIEW"), each.getValue()));
            }

            @Override
            public List<String> columns(TableName table) {
                return COLUMNS.getOrDefault(table.identity(), List.of());
            }

            @Override
            public Optional<List<Reference>> references(TableName routine) {
                return Optional.empty();
            }

            @Override
            public boolean isIdentity(TableName table, String column) {
                return column.equals("id");
            }

            @Override
            public boolean isOwnDatabase(String name) {
                return name.equalsIgnoreCase("here");
            }

            @Override
            public boolean selectsIntoVariables() {
                return false;
            }
        });
    }
}
