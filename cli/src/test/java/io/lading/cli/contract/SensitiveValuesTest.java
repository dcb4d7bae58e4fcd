package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No sensitive value shows in what a run tells, whoever worded it. */
class SensitiveValuesTest extends Contract {
    private static final String SECRET = "8675309";
    private static final List<String> VIEWS = List.of(
            "batch_control",
            "step_control",
            "step_attempts",
            "alert_log",
            "audit_trail",
            "data_quality_log",
            "rejected_rows",
            "source_positions");

    @Test
    void errorsWatermarksTotalsAndSecondColumnsAreMasked() {
        warehouse.execute(
                "CREATE TABLE checked (ssn varchar(20), n int CONSTRAINT small CHECK (n < 1))",
                "CREATE TABLE taken (ssn varchar(20) CONSTRAINT once UNIQUE, n int)",
                "CREATE TABLE accounts (account int)",
                "INSERT INTO taken VALUES ('x8675309', 0)",
                "INSERT INTO accounts VALUES (8675309)");
        project.write("inbox/people.csv", "ssn,n\nx8675309,1\n");
        project.write("inbox/pay.csv", "pay\n8675309\n");
        project.write("inbox/pay.ctl", "pay=86753090\n");
        pipeline("""
                loads:
                  checked: {from: &people {files: inbox/people.csv}, columns: &columns {ssn: {type: varchar(20), sensitive: true}, n: int}, into: {table: checked, mode: append}}
                  twice: {from: *people, columns: *columns, into: {table: taken, mode: append}}
                  derived: {from: *people, columns: *columns, derive: {digits: CAST(ssn AS int)}, into: {table: derived, mode: append}}
                  second:
                    from: *people
                    columns: {ssn: {type: varchar(20), sensitive: true}, digits: {type: int, from: SSN}, first: {type: int, from: 1}}
                    into: {table: seconds, mode: append}
                  pay: {from: {files: inbox/pay.csv, control: "{stem}.ctl"}, columns: {pay: {type: int, sensitive: true}}, into: {table: pay, mode: append}}
                  accounts: {from: {table: accounts, watermark: account}, columns: {id: {type: int, from: account, sensitive: true}}, into: {table: copied, mode: append}}
                steps:
                  raised: {script: raise.sql, transaction: none, when: always}
                """);
        project.write(
                "raise.sql",
                engine.pick(
                        "DO $$ BEGIN RAISE EXCEPTION 'bad %', (SELECT MAX(ssn) FROM taken) USING ERRCODE = '23514'; END $$",
                        "DECLARE @m varchar(40) = (SELECT 'bad ' + MAX(ssn) FROM taken); THROW 50001, @m, 1"));
        project.write("pipelines/other.yaml", """
                pipeline: other
                steps:
                  near: {sql: SELECT CAST(ssn AS int) FROM taken}
                  far: {sql: SELECT CAST(LOWER('PLAINTEXT') AS int)}
                """);
        String plan = project.lading("plan").out();

        Call run = run("nightly").fails("small", "once", "pay=***", "Values are masked");
        Call other = run("other").fails("plaintext", "Values are masked");

        assertThat(faultsOf(1)).containsExactly("2|INVALID_NUMBER|digits", "2|INVALID_NUMBER|first");
        assertThat(warehouse.rows(
                        "SELECT step_name FROM etl.step_control WHERE batch_id = 1 AND step_status = 'FAILED'"))
                .hasSize(6);
        assertThat(warehouse.row("SELECT reached FROM etl.source_positions")).isEqualTo("***");
        assertThat(List.of(
                        plan,
                        run.out(),
                        run.err(),
                        other.out(),
                        other.err(),
                        project.lading("checkpoint", "show").succeeds().out()))
                .allSatisfy(text -> assertThat(text).doesNotContain(SECRET));
        VIEWS.forEach(view -> assertThat(String.join("\n", warehouse.rows("SELECT * FROM etl." + view)))
                .as(view)
                .doesNotContain(SECRET));
        assertThat(warehouse.row("SELECT reached FROM etl.lading_position")).isEqualTo(SECRET);
    }
}
