package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.error.ErrorCode;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import io.lading.engine.support.S3Server;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files in a bucket. */
class S3Test extends LoadContract {

    @Test
    void objectsArriveAreLoadedOnceAndAreArchived(@TempDir Path data) {
        try (S3Server server = new S3Server(data)) {
            Map.of(
                            "in/a b.csv",
                            "id\n1\n2\n",
                            "in/a b.ctl",
                            "2",
                            "in/c.csv",
                            "id\n3\n",
                            "in/deeper/d.csv",
                            "id\n4\n",
                            "in/deeper/d.ctl",
                            "1")
                    .forEach(server::put);
            load("""
                from: {files: "s3://feeds/in/*.csv", control: "{stem}.ctl", archive: "s3://feeds/done"}
                columns: {id: int}
                into: {table: dw.items, mode: append}
                """);
            server.connect(project);
            project.set("AWS_SECRET_ACCESS_KEY", "wrong");
            run().fails("Cannot use s3://feeds/in/", "AWS_SECRET_ACCESS_KEY");
            project.set("AWS_SECRET_ACCESS_KEY", S3Server.SECRET);
            RunResult run = resume().succeeds();
            assertThat(run.counts()).isEqualTo("staged 2, inserted 2");
            assertThat(run.notes()).contains("s3://feeds/in/c.csv waits for s3://feeds/in/c.ctl");
            assertThat(server.keys())
                    .containsExactlyInAnyOrder(
                            "done/a b.csv", "done/a b.ctl", "in/c.csv", "in/deeper/d.csv", "in/deeper/d.ctl");
            assertThat(run().succeeds().counts()).isEmpty();
        }
    }

    @Test
    void aServerThatHasGoneAwayIsWorthAnotherTry(@TempDir Path data) {
        load("{from: {files: 's3://feeds/in/*.csv'}, columns: {id: int}, into: {table: dw.items, mode: append}}");
        try (S3Server server = new S3Server(data)) {
            server.connect(project);
        }
        assertThat(run().fails("cannot be reached").codes()).containsExactly(ErrorCode.SOURCE_INTERRUPTED);
    }
}
