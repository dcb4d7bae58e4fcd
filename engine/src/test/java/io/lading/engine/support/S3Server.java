package io.lading.engine.support;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** SeaweedFS, a real S3-compatible server, on loopback, with the bucket feeds. Without its program, weed, on the PATH, the test is skipped. */
public final class S3Server implements AutoCloseable {
    public static final String SECRET = "test-secret";

    private static final String KEY = "test-key";

    private final int port = Ports.free();
    private final Process process;
    private final S3Client client;

    public S3Server(Path data) {
        Programs.assumeOnPath("weed");
        process = Io.get(() -> launch(Files.createDirectories(data), port));
        client = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
                .build();
        Waits.patiently()
                .ignoreExceptions()
                .untilAsserted(() -> client.createBucket(request -> request.bucket("feeds")));
    }

    public void connect(ProjectFolder project) {
        project.set("AWS_ENDPOINT_URL", "http://127.0.0.1:" + port)
                .set("AWS_ACCESS_KEY_ID", KEY)
                .set("AWS_SECRET_ACCESS_KEY", SECRET);
    }

    public void put(String key, String text) {
        Waits.patiently()
                .ignoreExceptions()
                .untilAsserted(() ->
                        client.putObject(request -> request.bucket("feeds").key(key), RequestBody.fromString(text)));
    }

    public S3Client client() {
        return client;
    }

    public List<String> keys() {
        return client.listObjectsV2(request -> request.bucket("feeds")).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    @Override
    public void close() {
        client.close();
        process.destroyForcibly().onExit().join();
    }

    private static Process launch(Path data, int port) throws IOException {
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
                .forEach(name -> command.add("-" + name + "=" + Ports.free()));
        return new ProcessBuilder(command)
                .directory(data.toFile())
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("log").toFile())
                .start();
    }
}
