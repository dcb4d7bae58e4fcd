package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Started;
import io.lading.common.text.Sha256;
import io.lading.engine.support.Io;
import io.lading.engine.support.ProjectFolder;
import io.lading.engine.support.Waits;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The self-test's checks are the suite's tests of what they cover. */
class SelfTestTest extends Contract {
    private static final String SLOW_CHECK = "under contention";

    /** Babelfish has no text for the procedures of a database whose name needs quotes. */
    @Override
    protected String databasePrefix() {
        return engine.isSqlServer() && !engine.isRealSqlServer() ? "dw_" : super.databasePrefix();
    }

    @Test
    void everyCheckHoldsOrLacksAFeatureAndNothingIsLeft() {
        assumeFalse(engine.isRealSqlServer(), "RealSqlServerTest asks more of it");
        warehouse.execute("CREATE SCHEMA dw", "CREATE TABLE dw.items (id int)", "INSERT INTO dw.items VALUES (7)");
        List<String> before = everything();

        Call call = project.lading("selftest", "--json", "--create-database").succeeds();

        assertThat(call.json())
                .allSatisfy(verdict ->
                        assertThat(verdict.fieldNames()).toIterable().containsExactly("check", "result", "detail"));
        assertThat(call.json()
                        .valueStream()
                        .filter(verdict -> !verdict.get("result").asText().equals("HELD")))
                .allSatisfy(verdict -> assertThat(verdict.get("detail").asText())
                        .as(verdict.get("check").asText())
                        .containsPattern(engine.pick(
                                "which PostgreSQL lacks|PostgreSQL reads one snapshot",
                                "which Babelfish|when a session logged in")));
        assertThat(call.json().findValuesAsText("result"))
                .filteredOn("HELD"::equals)
                .hasSizeGreaterThan(35);
        assertThat(call.out()).doesNotContain(engine.password(), warehouse.name());
        assertThat(everything()).isEqualTo(before);
        assertThat(warehouse.rows("SELECT id FROM dw.items")).containsExactly("7");
    }

    @Test
    void aCheckThatNeedsADatabaseIsSkippedUnlessOneMayBeCreated() {
        assumeTrue(!engine.isSqlServer() || engine.isRealSqlServer(), "Babelfish lacks what it checks");

        assertThat(project.lading("selftest", "--only", "doctor").succeeds().out())
                .contains(
                        "HELD     the server answers: ",
                        "SKIPPED  the rights that doctor names",
                        "add --create-database",
                        "3 held, 0 failed, 1 skipped.");
        project.lading("selftest", "--only", "no such thing").isRefused("No check has");
    }

    @Test
    void aBrokenStatementFailsItsCheckAndIsShown(@TempDir Path resources) {
        String file = "io/lading/engine/write/target.sql";
        String statements = Io.get(() -> IOUtils.resourceToString("/" + file, StandardCharsets.UTF_8));
        new ProjectFolder(resources)
                .write(file, statements.replace("SET loaded_through = {through}", "SET loaded_trough = {through}"));
        project.overrideResources(resources);
        List<String> before = everything();

        Call call = project.start("selftest", "--only", "merge sees").end().fails();

        assertThat(call.out())
                .containsSubsequence(
                        "FAILED   merge sees",
                        "loaded_trough",
                        "The statement:",
                        "lading_load SET loaded_trough = ?",
                        "HELD     nothing is left behind");
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void nothingIsLeftAfterAnInterruptOrByTheNextRunAfterAKill() {
        List<String> before = everything();
        Started interrupted = startSlowCheck();
        interrupted.askToStop();
        assertThat(interrupted.end().out())
                .contains("SKIPPED  " + SLOW_CHECK, "was interrupted", "HELD     nothing is left behind");
        assertThat(everything()).isEqualTo(before);

        Started killed = startSlowCheck();
        killed.signal("STOP");
        List<String> alive = everything();
        project.lading("selftest", "--only", "append leaves").succeeds();
        assertThat(everything())
                .as("a live self-test's things")
                .containsAll(alive)
                .isNotEqualTo(before);
        killed.kill();

        Waits.patiently().untilAsserted(() -> {
            project.lading("selftest", "--only", "append leaves").succeeds();
            assertThat(everything()).isEqualTo(before);
        });
    }

    /** Returns once its second check is at work. */
    private Started startSlowCheck() {
        Started started = project.start("selftest", "--only", SLOW_CHECK, "--only", "speed");
        Waits.patiently().until(() -> everything().stream().anyMatch(name -> name.matches("lading_selftest_\\w+_2")));
        return started;
    }

    /** The schemas, and all else that a self-test of this database may make. */
    private List<String> everything() {
        String own = "lading_selftest_" + Sha256.of(warehouse.name()).substring(0, 4);
        Stream<String> elsewhere = Stream.of(
                        warehouse.rows("SELECT «datname FROM pg_database|name FROM sys.databases»"),
                        warehouse.rows("SELECT «rolname FROM pg_roles|name FROM sys.server_principals»"),
                        List.of(new File(System.getProperty("java.io.tmpdir")).list()))
                .flatMap(List::stream);
        return Stream.concat(
                        warehouse
                                .rows(
                                        "SELECT «nspname FROM pg_namespace WHERE nspname NOT LIKE 'pg%'|name FROM sys.schemas»")
                                .stream(),
                        elsewhere.filter(name -> name.startsWith(own)))
                .sorted()
                .toList();
    }
}
