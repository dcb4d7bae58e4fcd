package io.lading.sources.blob;

import io.lading.common.definition.FilePattern;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.input.ProxyInputStream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Objects in S3, or in a server like it, named s3://BUCKET/KEY. */
final class S3Store implements BlobStore {
    private final S3Client client;

    S3Store(Settings settings, Path projectFolder) {
        Function<String, Optional<String>> setting =
                name -> settings.get(name).map(value -> settings.resolve(value, projectFolder));
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .region(Region.of(setting.apply("AWS_REGION").orElse("us-east-1")));
        Optional<String> endpoint = setting.apply("AWS_ENDPOINT_URL_S3").or(() -> setting.apply("AWS_ENDPOINT_URL"));
        if (endpoint.isPresent() && !endpoint.get().matches("https?://[\\w.:\\[\\]/-]+")) {
            throw new UsageException("AWS_ENDPOINT_URL is not a URL; write it like https://HOST:PORT");
        }
        endpoint.ifPresentOrElse(
                url -> builder.endpointOverride(URI.create(url)).forcePathStyle(true),
                () -> builder.crossRegionAccessEnabled(true));
        setting.apply("AWS_ACCESS_KEY_ID").ifPresent(id -> {
            String secret = setting.apply("AWS_SECRET_ACCESS_KEY")
                    .orElseThrow(() -> new UsageException("AWS_ACCESS_KEY_ID needs AWS_SECRET_ACCESS_KEY."));
            Optional<String> token = setting.apply("AWS_SESSION_TOKEN");
            builder.credentialsProvider(StaticCredentialsProvider.create(
                    token.isPresent()
                            ? AwsSessionCredentials.create(id, secret, token.get())
                            : AwsBasicCredentials.create(id, secret)));
        });
        this.client = builder.build();
    }

    @Override
    public List<Blob> list(String folder, int depth) {
        return ask(folder, () -> client
                .listObjectsV2Paginator(request ->
                        request.bucket(bucket(folder)).prefix(key(folder)).delimiter(depth == 1 ? "/" : null))
                .contents()
                .stream()
                .filter(object -> !object.key().endsWith("/"))
                .map(object -> new Blob(
                        FilePattern.S3 + bucket(folder) + "/" + object.key(), object.size(), object.lastModified()))
                .toList());
    }

    @Override
    public InputStream open(String name) {
        var object = ask(
                name,
                () -> client.getObject(request -> request.bucket(bucket(name)).key(key(name))));
        return new ProxyInputStream(object) {
            /** Closing would first download the rest. */
            @Override
            public void close() {
                object.abort();
            }
        };
    }

    @Override
    public boolean exists(String name) {
        return ask(name, () -> {
            try {
                client.headObject(request -> request.bucket(bucket(name)).key(key(name)));
                return true;
            } catch (NoSuchKeyException e) {
                return false;
            }
        });
    }

    @Override
    public void move(String name, String newName) {
        ask(
                name,
                () -> client.copyObject(request -> request.sourceBucket(bucket(name))
                        .sourceKey(key(name))
                        .destinationBucket(bucket(newName))
                        .destinationKey(key(newName))));
        ask(
                name,
                () -> client.deleteObject(
                        request -> request.bucket(bucket(name)).key(key(name))));
    }

    @Override
    public void close() {
        client.close();
    }

    private static <T> T ask(String name, Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException e) {
            throw new LadingException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "Cannot use " + name + ": " + e.getMessage()
                            + "\nCheck the bucket's name, and AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL.",
                    e);
        }
    }

    private static String bucket(String name) {
        return name.substring(FilePattern.S3.length(), name.indexOf('/', FilePattern.S3.length()));
    }

    private static String key(String name) {
        return name.substring(name.indexOf('/', FilePattern.S3.length()) + 1);
    }
}
