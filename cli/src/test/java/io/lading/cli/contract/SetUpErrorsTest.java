package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Contract;
import io.lading.common.settings.Settings;
import io.lading.engine.support.Ports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A wrong set-up gets a few lines that name the cause and the fix, from a real process. */
class SetUpErrorsTest extends Contract {
    @BeforeEach
    void defineOneStep() {
        pipeline("steps: {one: {sql: SELECT 1}}");
    }

    @Test
    void aBadDefinitionListsEveryProblemWithItsLine() {
        pipeline("steps:\n  one: {sql: SELECT 1, retrys: 2}\n  two: {sql: SELECT 1, after: [onne]}");
        assertThat(project.start("run")
                        .end()
                        .isRefused("nightly.yaml:3", "did you mean 'retries'", "nightly.yaml:4", "did you mean 'one'")
                        .err())
                .hasLineCount(2);
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        project.set(Settings.DATABASE_PASSWORD, "not-this-one");
        assertThat(project.start("run").end().fails("LADING_DATABASE_PASSWORD").err())
                .hasLineCount(2)
                .doesNotContain("not-this-one");
    }

    @Test
    void anUnreachableBrokerIsNamed() {
        String address = "127.0.0.1:" + Ports.free();
        project.set(Settings.KAFKA_SERVERS, address);
        assertThat(project.start("run")
                        .end()
                        .fails("Cannot reach the Kafka broker at " + address, Settings.KAFKA_SERVERS)
                        .err())
                .hasLineCount(2);
    }

    @Test
    void aClusterRefusesAProjectThatIsNotApplied() {
        project.serve("coordinator");
        run().isRefused("lading apply");
    }
}
