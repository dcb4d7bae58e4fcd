package io.lading.sources.blob;

import static io.lading.sources.blob.AzureAccount.ask;
import static io.lading.sources.blob.AzureAccount.unlessGone;

import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobBeginCopySourceRequestConditions;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.CopyStatusType;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlobBeginCopyOptions;
import io.lading.common.definition.FilePattern;
import io.lading.common.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;

/** Blobs in Azure Storage, with or without a hierarchical namespace, named az://CONTAINER/PATH. */
final class AzureStore implements BlobStore {
    private static final Duration COPY_PAUSE = Duration.ofMillis(100);

    private final AzureAccount account;

    AzureStore(Settings settings, Path projectFolder) {
        this.account = new AzureAccount(settings, projectFolder);
    }

    @Override
    public Drafts drafts() {
        return new AzureDrafts(account);
    }

    /** A hierarchical namespace lists each folder as an empty blob. */
    @Override
    public List<Blob> list(String folder, String start, int depth) {
        FilePattern place = new FilePattern(folder);
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(place.key() + start)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        return ask(folder, () -> (depth == 1
                        ? account.container(folder).listBlobsByHierarchy("/", options, null)
                        : account.container(folder).listBlobs(options, null))
                .stream()
                        .filter(item -> !Boolean.TRUE.equals(item.isPrefix())
                                && !item.getName().endsWith("/")
                                && (item.getMetadata() == null
                                        || !item.getMetadata().containsKey("hdi_isfolder")))
                        .map(item -> blob(
                                FilePattern.AZURE + place.place() + "/" + item.getName(),
                                item.getProperties().getContentLength(),
                                item.getProperties().getLastModified(),
                                item.getProperties().getETag()))
                        .toList());
    }

    /** The stream fetches a block at a time, each on the condition that the blob is still the same. */
    @Override
    public InputStream open(String name) {
        return new ProxyInputStream(ask(name, () -> account.blob(name).openInputStream())) {
            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                try {
                    return super.read(bytes, from, length);
                } catch (RuntimeException e) {
                    throw AzureAccount.explain(name, e);
                }
            }

            @Override
            protected void handleIOException(IOException e) {
                throw AzureAccount.explain(name, e);
            }
        };
    }

    @Override
    public Optional<Blob> find(String name) {
        return unlessGone(name, () -> account.blob(name).getProperties())
                .map(about -> blob(name, about.getBlobSize(), about.getLastModified(), about.getETag()));
    }

    @Override
    public boolean moveIfUnchanged(Blob file, String newName) {
        String tag = '"' + file.version() + '"';
        return unlessGone(file.name(), () -> {
                    CopyStatusType status = account.blob(newName)
                            .beginCopy(new BlobBeginCopyOptions(account.urlOf(file.name()))
                                    .setSourceRequestConditions(
                                            new BlobBeginCopySourceRequestConditions().setIfMatch(tag))
                                    .setPollInterval(COPY_PAUSE))
                            .waitForCompletion()
                            .getValue()
                            .getCopyStatus();
                    if (status != CopyStatusType.SUCCESS) {
                        throw BlobStore.interrupted(file.name(), new IOException("its copy has ended as " + status));
                    }
                    return account.blob(file.name())
                            .deleteWithResponse(null, new BlobRequestConditions().setIfMatch(tag), null, Context.NONE);
                })
                .isPresent();
    }

    /** A listing gives the ETag without its quotes. */
    private static Blob blob(String name, long size, OffsetDateTime modified, String tag) {
        return new Blob(name, size, modified.toInstant(), tag.replace("\"", ""));
    }
}
