package io.lading.sources.blob;

import io.lading.common.definition.FilePattern;
import io.lading.common.settings.Settings;
import java.nio.file.Path;

/** The one place that names the stores. */
public final class BlobStores {
    private BlobStores() {}

    /** The store that this path, or pattern, lies in. */
    public static BlobStore open(String path, Path projectFolder, Settings settings) {
        return path.startsWith(FilePattern.S3) ? new S3Store(settings, projectFolder) : new DiskStore(projectFolder);
    }
}
