package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.cli.support.Contract;
import io.lading.cli.support.Started;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.yaml.ProjectReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** SSIS and Agent steps, against stand-ins whose outcomes the test sets. A real server's own procedures are left alone. */
@ResourceLock("the server's SSISDB and msdb")
class EstateTest extends Contract {
    private static final String EXECUTIONS = "«catalog|SSISDB.[catalog]».executions";
    private static final String ACTIVITY = "«|msdb.»dbo.activity";
    private static final String STATUSES = "SELECT status, starts FROM " + EXECUTIONS + " ORDER BY execution_id";

    @BeforeEach
    void installStandIns() throws IOException {
        assumeTrue(!engine.isRealSqlServer());
        if (engine.isSqlServer()) {
            engine.administer("DROP DATABASE IF EXISTS SSISDB");
            engine.administer("CREATE DATABASE SSISDB");
        }
        String script = warehouse.inDialect("""
            «|USE SSISDB»
            GO
            CREATE SCHEMA "catalog"
            GO
            CREATE TABLE "catalog".executions (execution_id bigint «GENERATED ALWAYS AS |»IDENTITY, package varchar(100), status int, starts int DEFAULT 0);
            CREATE TABLE "catalog".parameters (execution_id bigint, object_type int, name varchar(50), value varchar(50));
            CREATE TABLE "catalog".operation_messages (operation_message_id int, operation_id bigint, message_type int, message varchar(100));
            GO
            «CREATE SCHEMA dbo|USE msdb»
            GO
            DROP TABLE IF EXISTS dbo.activity, dbo.job_steps;
            CREATE TABLE dbo.activity (job_name varchar(50), starts int, run_requested_date «timestamp|datetime», stop_execution_date «timestamp|datetime»,
                run_status int, message varchar(100));
            CREATE TABLE dbo.job_steps (job_name varchar(50), step_id int, step_name varchar(50), subsystem varchar(20), command varchar(400),
                database_name varchar(50), on_success_action int, on_success_step_id int, on_fail_action int, retry_attempts int);
            INSERT INTO dbo.activity VALUES ('Night''s load', 0, '2026-01-01T02:00:00', '2026-01-01T03:00:00', 1, 'The job succeeded.');
            GO
            """);
        try (InputStream procedures = getClass().getResourceAsStream("estate-stand-ins.sql")) {
            project.lading(
                            "sql",
                            "--",
                            script + engine.pick("", new String(procedures.readAllBytes(), StandardCharsets.UTF_8)))
                    .succeeds();
        }
    }

    @Test
    void aPackageGetsItsParametersAndFailsWithItsMessages() {
        pipeline("""
            steps:
              sales:
                ssis: {folder: DW, project: Sales, package: Load, reference: 7}
                params: {Batch: ":batch_id", "$Project::Region": north, LOGGING_LEVEL: 3}
            """);
        Started run = project.start("run");
        awaitRows(STATUSES, "2|1");
        warehouse.execute(
                "INSERT INTO «catalog|SSISDB.[catalog]».operation_messages VALUES (1, 1, 120, 'Flat file: truncation.'), (2, 1, 70, 'Chatter.')",
                "UPDATE " + EXECUTIONS + " SET status = 4");
        assertThat(run.end()
                        .fails("Execution 1 of Load.dtsx failed", "Flat file: truncation.")
                        .err())
                .doesNotContain("Chatter");
        assertThat(warehouse.row("SELECT package FROM " + EXECUTIONS)).isEqualTo("DW/Sales/Load.dtsx/7");
        assertThat(
                        warehouse.rows(
                                "SELECT object_type, name, value FROM «catalog|SSISDB.[catalog]».parameters ORDER BY object_type"))
                .containsExactly("20|Region|north", "30|Batch|1", "50|LOGGING_LEVEL|3");

        Started resume = project.start("resume");
        awaitRows(STATUSES, "4|1", "2|1");
        project.lading("cancel").succeeds();
        resume.end().fails();
        assertThat(warehouse.rows(STATUSES)).containsExactly("4|1", "3|1");
        assertThat(steps()).containsExactly("sales|CANCELLED|2");
        assertThat(warehouse.row("SELECT batch_status FROM etl.batch_control")).isEqualTo("CANCELLED");
    }

    @Test
    void afterACrashAPackageAndAJobAreAttachedToAndNotStartedAgain() {
        pipeline("steps: {sales: {ssis: DW/Sales/Load.dtsx}, night: {agent_job: \"Night's load\"}}");
        Started run = project.start("run");
        awaitRows(STATUSES, "2|1");
        awaitRows("SELECT starts FROM " + ACTIVITY, "1");
        run.kill();
        warehouse.execute(
                "UPDATE " + EXECUTIONS + " SET status = 7",
                "UPDATE " + ACTIVITY + " SET stop_execution_date = run_requested_date, run_status = 1");
        resume().succeeds();
        assertThat(warehouse.rows(STATUSES)).containsExactly("7|1");
        assertThat(warehouse.row("SELECT starts FROM " + ACTIVITY)).isEqualTo("1");
    }

    @Test
    void aJobFailsWithAgentsMessageAndIsStoppedAtItsTimeout() {
        pipeline("steps: {night: {agent_job: \"Night's load\"}}");
        Started run = project.start("run");
        awaitRows("SELECT starts FROM " + ACTIVITY, "1");
        warehouse.execute(
                "UPDATE " + ACTIVITY
                        + " SET stop_execution_date = run_requested_date, run_status = 0, message = 'The job failed at step 2.'");
        run.end().fails("The job failed at step 2.");
        pipeline("steps: {night: {agent_job: \"Night's load\", timeout: «3s|20s»}}");
        resume().fails("timeout");
        assertThat(warehouse.row("SELECT starts, run_status FROM " + ACTIVITY)).isEqualTo("2|3");
    }

    @Test
    void aJobIsImportedStepByStepAndWhatCannotBeIsNamed() throws IOException {
        warehouse.execute("""
            INSERT INTO «|msdb.»dbo.job_steps VALUES
            ('Night''s load', 1, 'Clear: stage', 'TSQL', 'EXEC dw.clear', 'dw]x', 3, 0, 3, 2),
            ('Night''s load', 2, 'Sales', 'SSIS', '/ISSERVER "\\"\\SSISDB\\DW\\My Sales\\Load.dtsx\\"" /ENVREFERENCE 7 /Par "\\"Days(Int32)\\"";3 /Par Region;"\\"north west\\"" /Par "\\"$ServerOption::SYNCHRONIZED(Boolean)\\"";True', NULL, 1, 0, 2, 0),
            ('Other', 1, 'Copy', 'CmdExec', 'copy a b /password:hunter2', NULL, 1, 0, 2, 0)
            """);
        project.lading("import", "agent-job", "Night's load").succeeds();
        Pipeline imported = ProjectReader.read(project.folder(), null).get(0).pipeline();
        assertThat(imported.enabled()).isTrue();
        assertThat(Files.readString(project.folder().resolve("sql/night_s_load/s1_clear_stage.sql")))
                .isEqualTo("USE [dw]]x]\nGO\nEXEC dw.clear\n");
        assertThat(imported.steps().get(0).options().retries()).isEqualTo(2);
        assertThat(imported.steps().get(1).action())
                .isEqualTo(new SqlStep.SsisPackage(
                        "DW", "My Sales", "Load.dtsx", 7, false, Map.of("Days", 3, "Region", "north west")));
        assertThat(imported.steps().get(1).options().when()).isEqualTo(StepOptions.When.ALWAYS);

        assertThat(project.lading("import", "agent-job", "Other").succeeds().err())
                .contains("s1_copy is a CmdExec step");
        assertThat(Files.readString(project.folder().resolve("pipelines/other.yaml")))
                .doesNotContain("hunter2");
        run("other").isRefused("enabled: false");
        project.lading("import", "agent-job", "Other").isRefused("already");
    }
}
