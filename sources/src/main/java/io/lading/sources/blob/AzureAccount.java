package io.lading.sources.blob;

import com.azure.identity.DefaultAzureCredentialBuilder;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import io.lading.common.definition.FilePattern;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A storage account, reached by the settings that Azure's own command line takes. */
final class AzureAccount {
    private static final int TRIES = 3;
    private static final Duration LONGEST_TRY = Duration.ofMinutes(2);

    private final BlobServiceClient service;
    private final String signature;

    AzureAccount(Settings settings, Path projectFolder) {
        Function<String, Optional<String>> setting = name -> settings.resolved("AZURE_STORAGE_" + name, projectFolder);
        BlobServiceClientBuilder builder = new BlobServiceClientBuilder()
                .retryOptions(new RequestRetryOptions(
                        RetryPolicyType.EXPONENTIAL,
                        TRIES,
                        LONGEST_TRY,
                        Duration.ofMillis(250),
                        Duration.ofSeconds(2),
                        null));
        Optional<String> connection = setting.apply("CONNECTION_STRING");
        connection.ifPresent(Secrets::rememberWithin);
        Optional<String> key = setting.apply("KEY").map(Secrets::remember).filter(any -> connection.isEmpty());
        this.signature = connection
                .map(text ->
                        StringUtils.substringBefore(StringUtils.substringAfter(text, "SharedAccessSignature="), ';'))
                .or(() -> setting.apply("SAS_TOKEN").filter(any -> key.isEmpty()))
                .orElse("")
                .replaceFirst("^\\?", "");
        Secrets.rememberWithin(signature);
        try {
            if (connection.isPresent()) {
                builder.connectionString(connection.get());
            } else {
                String account = setting.apply("ACCOUNT")
                        .orElseThrow(() -> new UsageException(
                                "az:// needs AZURE_STORAGE_ACCOUNT, or AZURE_STORAGE_CONNECTION_STRING."));
                builder.endpoint(
                        setting.apply("SERVICE_ENDPOINT").orElse("https://" + account + ".blob.core.windows.net"));
                if (key.isPresent()) {
                    builder.credential(new StorageSharedKeyCredential(account, key.get()));
                } else if (!signature.isEmpty()) {
                    builder.sasToken(signature);
                } else {
                    builder.credential(new DefaultAzureCredentialBuilder().build());
                }
            }
            this.service = builder.buildClient();
        } catch (IllegalArgumentException e) {
            throw new UsageException("The AZURE_STORAGE_ settings are not well formed: "
                    + Secrets.redact(String.valueOf(e.getMessage())));
        }
    }

    BlobContainerClient container(String name) {
        return service.getBlobContainerClient(new FilePattern(name).place());
    }

    BlobClient blob(String name) {
        return container(name).getBlobClient(new FilePattern(name).key());
    }

    /** By which the service itself may read it. */
    String urlOf(String name) {
        return blob(name).getBlobUrl() + (signature.isEmpty() ? "" : "?" + signature);
    }

    /** Words its failure for the user. */
    static <T> T ask(String name, Supplier<T> request) {
        try {
            return request.get();
        } catch (RuntimeException e) {
            throw explain(name, e);
        }
    }

    /** Empty if the blob is not there, or is no longer the one that was meant. */
    static <T> Optional<T> unlessGone(String name, Supplier<T> request) {
        return ask(name, () -> {
            try {
                return Optional.of(request.get());
            } catch (BlobStorageException e) {
                if (e.getStatusCode() == HttpURLConnection.HTTP_PRECON_FAILED
                        || (e.getStatusCode() == HttpURLConnection.HTTP_NOT_FOUND
                                && !BlobErrorCode.CONTAINER_NOT_FOUND.equals(e.getErrorCode()))) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    static LadingException explain(String name, Exception error) {
        if (error instanceof LadingException known) {
            return known;
        }
        BlobStorageException refusal = ExceptionUtils.throwableOfType(error, BlobStorageException.class);
        if (refusal != null && BlobErrorCode.BLOB_ARCHIVED.equals(refusal.getErrorCode())) {
            return BlobStore.frozen(name, error);
        }
        if (refusal != null
                ? refusal.getStatusCode() >= HttpURLConnection.HTTP_INTERNAL_ERROR
                        || refusal.getStatusCode() == HttpURLConnection.HTTP_PRECON_FAILED
                : ExceptionUtils.indexOfType(error, IOException.class) >= 0
                        || ExceptionUtils.indexOfType(error, TimeoutException.class) >= 0) {
            return BlobStore.interrupted(name, error);
        }
        return new LadingException(
                ErrorCode.SOURCE_UNREADABLE,
                "Cannot use " + name + ": "
                        + (refusal != null
                                ? "HTTP " + refusal.getStatusCode() + ", " + refusal.getErrorCode()
                                : Secrets.redact(String.valueOf(error.getMessage())))
                        + ".\nCheck the container's name, AZURE_STORAGE_ACCOUNT, and AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or the identity's role.");
    }
}
