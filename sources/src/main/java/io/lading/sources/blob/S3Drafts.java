package io.lading.sources.blob;

import static io.lading.sources.blob.S3Requests.ask;
import static io.lading.sources.blob.S3Requests.bucket;
import static io.lading.sources.blob.S3Requests.key;

import io.lading.common.concurrent.Background;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.NoSuchUploadException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Multipart uploads, whose tokens are their ids. */
public record S3Drafts(S3Client client) implements Drafts {
    @Override
    public String begin(String name) {
        return ask(name, () -> client.createMultipartUpload(
                        request -> request.bucket(bucket(name)).key(key(name)))
                .uploadId());
    }

    @Override
    public OutputStream write(String name, String token) {
        return new PartStream((number, bytes) -> ask(
                name,
                () -> client.uploadPart(
                        request -> request.bucket(bucket(name))
                                .key(key(name))
                                .uploadId(token)
                                .partNumber(number),
                        RequestBody.fromContentProvider(
                                () -> new ByteArrayInputStream(bytes), bytes.length, "application/octet-stream"))));
    }

    @Override
    public boolean exists(String name, String token) {
        return !parts(name, token).isEmpty();
    }

    @Override
    public void publish(String name, String token) {
        List<CompletedPart> parts = parts(name, token);
        ask(
                name,
                () -> client.completeMultipartUpload(request -> request.bucket(bucket(name))
                        .key(key(name))
                        .uploadId(token)
                        .multipartUpload(upload -> upload.parts(parts))));
    }

    @Override
    public void discard(String name, String token) {
        unlessGone(
                name,
                () -> List.of(client.abortMultipartUpload(
                        request -> request.bucket(bucket(name)).key(key(name)).uploadId(token))));
    }

    @Override
    public void withdraw(String name) {
        ask(
                name,
                () -> client.deleteObject(
                        request -> request.bucket(bucket(name)).key(key(name))));
    }

    /** For an object that is too large for one request. The server's own refusal passes, if the object is another by now. */
    public void copyInParts(Blob file, String newName, long partBytes) {
        String token = begin(newName);
        try {
            for (long from = 0; from < file.sizeBytes(); from += partBytes) {
                int number = (int) (from / partBytes) + 1;
                String range = "bytes=" + from + "-" + (Math.min(file.sizeBytes(), from + partBytes) - 1);
                client.uploadPartCopy(request -> request.sourceBucket(bucket(file.name()))
                        .sourceKey(key(file.name()))
                        .copySourceIfMatch(file.version())
                        .copySourceRange(range)
                        .destinationBucket(bucket(newName))
                        .destinationKey(key(newName))
                        .uploadId(token)
                        .partNumber(number));
            }
            publish(newName, token);
        } catch (RuntimeException e) {
            Background.attempt("Giving up a copy", () -> discard(newName, token));
            throw e;
        }
    }

    private List<CompletedPart> parts(String name, String token) {
        return unlessGone(
                name, () -> client
                        .listPartsPaginator(request ->
                                request.bucket(bucket(name)).key(key(name)).uploadId(token))
                        .parts()
                        .stream()
                        .map(part -> CompletedPart.builder()
                                .partNumber(part.partNumber())
                                .eTag(part.eTag())
                                .build())
                        .toList());
    }

    private static <T> List<T> unlessGone(String name, Supplier<List<T>> request) {
        return ask(name, () -> {
            try {
                return request.get();
            } catch (S3Exception e) {
                if (e instanceof NoSuchUploadException
                        || "NoSuchUpload".equals(e.awsErrorDetails().errorCode())) {
                    return List.of();
                }
                throw e;
            }
        });
    }
}
