package io.lading.cli.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.cli.support.Call;
import io.lading.cli.support.Contract;
import io.lading.cli.support.TestServices;
import io.lading.cli.support.Waits;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Against SeaweedFS, a real S3-compatible server, on loopback. It is skipped unless that program, weed, is on the PATH. */
class S3Test extends Contract {
    private static final String KEY = "test-key";
    private static final String SECRET = "test-secret";

    @Test
    void objectsArriveAreLoadedOnceAndAreArchived(@TempDir Path data) throws IOException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "weed"))),
                "There is no weed on the PATH");
        int port = TestServices.freePort();
        Process server = start(data, port);
        try (S3Client client = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
                .build()) {
            Waits.patiently()
                    .ignoreExceptions()
                    .untilAsserted(() -> client.createBucket(request -> request.bucket("feeds")));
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
                    .forEach((key, text) -> Waits.patiently()
                            .ignoreExceptions()
                            .untilAsserted(() -> client.putObject(
                                    request -> request.bucket("feeds").key(key), RequestBody.fromString(text))));
            load("""
                from: {files: "s3://feeds/in/*.csv", control: "{stem}.ctl", archive: "s3://feeds/done"}
                columns: {id: int}
                into: {table: dw.items, mode: append}
                """);
            project.set("AWS_ENDPOINT_URL", "http://127.0.0.1:" + port)
                    .set("AWS_ACCESS_KEY_ID", KEY)
                    .set("AWS_SECRET_ACCESS_KEY", "wrong");
            run().fails("Cannot use s3://feeds/in/", "AWS_SECRET_ACCESS_KEY");
            project.set("AWS_SECRET_ACCESS_KEY", SECRET);
            Call run = resume().succeeds();
            assertThat(run.counts()).isEqualTo("staged 2, inserted 2");
            assertThat(run.err()).contains("s3://feeds/in/c.csv waits for s3://feeds/in/c.ctl");
            assertThat(client.listObjectsV2(request -> request.bucket("feeds")).contents())
                    .extracting(S3Object::key)
                    .containsExactlyInAnyOrder(
                            "done/a b.csv", "done/a b.ctl", "in/c.csv", "in/deeper/d.csv", "in/deeper/d.ctl");
            assertThat(run().succeeds().counts()).isEmpty();
        } finally {
            server.destroyForcibly().onExit().join();
        }
    }

    private static Process start(Path data, int port) throws IOException {
        Files.writeString(data.resolve("s3.json"), """
            {"identities": [{"name": "test", "credentials": [{"accessKey": "%s", "secretKey": "%s"}], "actions": ["Admin", "Read", "Write", "List"]}]}
            """.formatted(KEY, SECRET));
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "-logdir=" + data,
                "server",
                "-dir=" + data,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=16",
                "-s3",
                "-s3.ip.bind=127.0.0.1",
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-s3.config=s3.json"));
        Stream.of(
                        "master.port",
                        "master.port.grpc",
                        "volume.port",
                        "volume.port.grpc",
                        "filer.port",
                        "filer.port.grpc",
                        "s3.port.grpc")
                .forEach(name -> command.add("-" + name + "=" + TestServices.freePort()));
        return new ProcessBuilder(command)
                .directory(data.toFile())
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("log").toFile())
                .start();
    }
}
