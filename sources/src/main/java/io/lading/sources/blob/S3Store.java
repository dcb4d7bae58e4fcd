package io.lading.sources.blob;

import static io.lading.sources.blob.S3Requests.ask;
import static io.lading.sources.blob.S3Requests.bucket;
import static io.lading.sources.blob.S3Requests.key;

import io.lading.common.definition.FilePattern;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Objects in S3, or in a server like it, named s3://BUCKET/KEY. */
final class S3Store implements BlobStore {
    /** The most that one request copies. */
    private static final long LARGEST_COPY_BYTES = 5_000_000_000L;

    private final S3Client client;

    S3Store(Settings settings, Path projectFolder) {
        Function<String, Optional<String>> setting = name -> settings.resolved(name, projectFolder);
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                // Other servers may not know the checksums that Amazon's own takes.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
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
    public Drafts drafts() {
        return new S3Drafts(client);
    }

    @Override
    public List<Blob> list(String folder, String start, int depth) {
        return ask(folder, () -> client
                .listObjectsV2Paginator(request -> request.bucket(bucket(folder))
                        .prefix(key(folder) + start)
                        .delimiter(depth == 1 ? "/" : null))
                .contents()
                .stream()
                .filter(object -> !object.key().endsWith("/"))
                .map(object -> new Blob(
                        FilePattern.S3 + bucket(folder) + "/" + object.key(),
                        object.size(),
                        object.lastModified().truncatedTo(ChronoUnit.SECONDS),
                        object.eTag()))
                .toList());
    }

    @Override
    public InputStream open(String name) {
        var object = ask(
                name,
                () -> client.getObject(request -> request.bucket(bucket(name)).key(key(name))));
        // Closing would first download the rest.
        return new Download(name, object, object.response().contentLength(), object::abort);
    }

    @Override
    public Optional<Blob> find(String name) {
        return ask(name, () -> {
            try {
                var about = client.headObject(
                        request -> request.bucket(bucket(name)).key(key(name)));
                return Optional.of(new Blob(name, about.contentLength(), about.lastModified(), about.eTag()));
            } catch (NoSuchKeyException e) {
                return Optional.empty();
            }
        });
    }

    @Override
    public boolean moveIfUnchanged(Blob file, String newName) {
        String name = file.name();
        return ask(name, () -> {
            try {
                if (file.sizeBytes() > LARGEST_COPY_BYTES) {
                    new S3Drafts(client).copyInParts(file, newName, LARGEST_COPY_BYTES / 5);
                } else {
                    client.copyObject(request -> request.sourceBucket(bucket(name))
                            .sourceKey(key(name))
                            .copySourceIfMatch(file.version())
                            .destinationBucket(bucket(newName))
                            .destinationKey(key(newName)));
                }
                client.deleteObject(
                        request -> request.bucket(bucket(name)).key(key(name)).ifMatch(file.version()));
                return true;
            } catch (S3Exception e) {
                if (e.statusCode() == HttpStatusCode.NOT_FOUND
                        || e.statusCode() == HttpURLConnection.HTTP_PRECON_FAILED) {
                    return false;
                }
                throw e;
            }
        });
    }

    @Override
    public void close() {
        client.close();
    }
}
