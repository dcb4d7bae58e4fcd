package io.lading.sources.blob;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.FilePattern;
import io.lading.common.definition.SftpServer;
import io.lading.common.settings.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The one place that names the stores. */
public final class BlobStores {
    private BlobStores() {}

    /** The store that this path, or pattern, lies in. */
    public static BlobStore open(FilePattern path, @Nullable SftpServer server, Path projectFolder, Settings settings) {
        return switch (path.store()) {
            case FilePattern.S3 -> new S3Store(settings, projectFolder);
            case FilePattern.AZURE -> new AzureStore(settings, projectFolder);
            case FilePattern.SFTP -> new SftpStore(new SftpLogin(requireNonNull(server), settings, projectFolder));
            default -> new DiskStore(projectFolder);
        };
    }
}
