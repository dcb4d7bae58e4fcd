package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.error.ErrorCode;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import io.lading.engine.support.S3Server;
import io.lading.engine.support.TestApi;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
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

    @Test
    void anAcceptedObjectIsNotFetchedAgainAndAFrozenOneIsNamed() {
        AtomicReference<String> tag = new AtomicReference<>("first");
        AtomicBoolean isFrozen = new AtomicBoolean();
        // No server at hand has archive tiers, so this one answers as S3's reference says.
        try (TestApi s3 = new TestApi()) {
            s3.serve(request -> {
                request.with("ETag", '"' + tag.get() + '"').with("Last-Modified", "Thu, 01 Jan 2026 00:00:00 GMT");
                if (request.query().containsKey("list-type")) {
                    request.answer(
                            "<ListBucketResult><Contents><Key>in/day_1.csv</Key><LastModified>2026-01-01T00:00:00Z</LastModified><ETag>\""
                                    + tag + "\"</ETag><Size>5</Size></Contents></ListBucketResult>");
                } else if (request.exchange().getRequestMethod().equals("HEAD")) {
                    request.with("Content-Length", "5").answer("");
                } else {
                    request.answer(
                            isFrozen.get() ? 403 : 200,
                            isFrozen.get() ? "<Error><Code>InvalidObjectState</Code></Error>" : "id\n1\n");
                }
            });
            project.set("AWS_ENDPOINT_URL", s3.url())
                    .set("AWS_ACCESS_KEY_ID", "a-key")
                    .set("AWS_SECRET_ACCESS_KEY", S3Server.SECRET);
            load(
                    "{from: {files: 's3://feeds/in/day_*.csv'}, columns: {id: int}, into: {table: dw.items, mode: append}}");
            assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
            assertThat(s3.requests().get(0).query()).containsEntry("prefix", "in/day_");
            isFrozen.set(true);
            assertThat(run().succeeds().counts()).isEmpty();
            tag.set("second");
            run().fails("s3://feeds/in/day_1.csv is in an archive tier");
        }
    }
}
