package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.Project;
import io.lading.cli.support.Started;
import io.lading.common.settings.Settings;
import io.lading.engine.support.Io;
import io.lading.engine.support.Waits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CommandStepsTest extends Contract {
    /** It notes its child, and waits for it unless it is told that this is its second time. */
    private static final String LINGERS =
            "[ -e child ] && exit 0; sleep 600 & echo $! > child.new; mv child.new child; wait";

    @Test
    void valuesStayWholeAndSecretsStayBehind() {
        project.set("VENDOR_TOKEN", "for-this-step");
        pipeline("""
    params: {region: none}
    steps:
      tell:
        command: [sh, -c, 'printf "%s|" "$@" > arguments; env > environment', sh, '{region}', 'n={batch_id}', '$HOME']
        env: {REGION: '{region}', TOKEN: '${env:VENDOR_TOKEN}'}
    """);
        project.start("run", "--param", "region=a b; $(touch x) *").end().succeeds();
        assertThat(project.folder().resolve("arguments")).hasContent("a b; $(touch x) *|n=1|$HOME|");
        assertThat(project.folder().resolve("environment"))
                .content()
                .contains("REGION=a b; $(touch x) *", "TOKEN=for-this-step", "PATH=")
                .doesNotContain("LADING_", "VENDOR_TOKEN");
        run("--param", "region=--delete").fails("could take it for an option");
    }

    @Test
    void aStatusOtherThanZeroFailsWithTheEndOfItsOutputAndWithoutItsSecret() {
        project.set("VENDOR_TOKEN", "for-this-step");
        pipeline(
                "steps: {tell: {command: [sh, -c, 'seq 100000; echo no luck with $TOKEN >&2; exit 3'], env: {TOKEN: '${env:VENDOR_TOKEN}'}}}");
        assertThat(run().fails("status 3", "100000", "no luck with").err())
                .hasSizeLessThan(10_000)
                .doesNotContain("for-this-step");
        pipeline("steps: {tell: {command: [bin/absent]}}");
        run().fails("Cannot start bin/absent");
        pipeline("steps: {tell: {command: ls -l}}");
        run().isRefused("list");
    }

    @Test
    void aTimeoutEndsItWithItsChildren() {
        // If its time runs out before it has begun, the next attempt is the one that lingers.
        pipeline("steps: {wait: {timeout: 3s, retries: 5, command: [sh, -c, '%s']}}".formatted(LINGERS));
        run().succeeds();
        assertThat(warehouse.rows("SELECT error_code FROM etl.step_attempts")).contains("TIMED_OUT");
        awaitEnd(child());
    }

    @Test
    void aCancelEndsItWithItsChildren() {
        pipeline("steps: {wait: {command: [sh, -c, '%s']}}".formatted(LINGERS));
        CompletableFuture<Call> run = runInBackground();
        long child = child();
        project.lading("cancel", "1").succeeds();
        run.join();
        awaitEnd(child);
        assertThat(warehouse.row("SELECT batch_status FROM etl.batch_control")).isEqualTo("CANCELLED");
    }

    @Test
    void oneThatOutlivesItsWorkerIsEndedBeforeItRunsAgain() {
        pipeline("steps: {wait: {on_lost: retry, command: [sh, -c, '%s']}}".formatted(LINGERS));
        Started run = project.start("run");
        long child = child();
        awaitRows("SELECT COUNT(*) FROM etl.lading_step_mark WHERE execution IS NOT NULL", "1");
        run.kill();
        resume().succeeds();
        awaitEnd(child);
    }

    @Test
    void aClustersWorkerRunsOneOnlyIfItsOperatorAllowsIt() {
        pipeline("steps: {touch: {command: [touch, touched]}}");
        cluster("coordinator");
        try (Project.Serving ignored = cluster("worker").get(0)) {
            run().fails(Settings.ALLOW_COMMANDS);
        }
        assertThat(project.folder().resolve("touched")).doesNotExist();
        project.set(Settings.ALLOW_COMMANDS, "true").serveHere("worker");
        run().succeeds();
        assertThat(project.folder().resolve("touched")).exists();
    }

    private long child() {
        Path noted = project.folder().resolve("child");
        Waits.patiently().until(() -> Files.exists(noted));
        return Long.parseLong(Io.get(() -> Files.readString(noted)).strip());
    }

    /** One that nobody has reaped yet has no command. */
    private static void awaitEnd(long process) {
        Waits.patiently().until(() -> ProcessHandle.of(process)
                .flatMap(left -> left.info().command())
                .isEmpty());
    }
}
