package io.lading.sources.blob;

import io.lading.common.definition.FilePattern;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.model.InvalidObjectStateException;

/** What all requests to S3 share. */
final class S3Requests {
    private S3Requests() {}

    /** Words its failure for the user. */
    static <T> T ask(String name, Supplier<T> request) {
        try {
            return request.get();
        } catch (InvalidObjectStateException e) {
            throw BlobStore.frozen(name, e);
        } catch (SdkException e) {
            if (e instanceof SdkServiceException refusal
                    ? refusal.statusCode() >= HttpStatusCode.INTERNAL_SERVER_ERROR || refusal.isThrottlingException()
                    : ExceptionUtils.indexOfType(e, IOException.class) >= 0) {
                throw BlobStore.interrupted(name, e);
            }
            throw new LadingException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "Cannot use " + name + ": " + e.getMessage()
                            + "\nCheck the bucket's name, and AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL.",
                    e);
        }
    }

    static String bucket(String name) {
        return new FilePattern(name).place();
    }

    static String key(String name) {
        return new FilePattern(name).key();
    }
}
