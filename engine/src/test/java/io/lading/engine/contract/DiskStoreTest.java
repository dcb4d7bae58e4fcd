package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.sources.blob.Blob;
import io.lading.sources.blob.DiskStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskStoreTest {
    @Test
    void aFileThatIsReplacedJustBeforeItsMoveStays(@TempDir Path folder) throws IOException {
        DiskStore store = new DiskStore(folder);
        Files.writeString(folder.resolve("a.csv"), "old");
        Blob loaded = store.find("a.csv").orElseThrow();
        Files.move(
                Files.writeString(folder.resolve("a.tmp"), "new"),
                folder.resolve("a.csv"),
                StandardCopyOption.ATOMIC_MOVE);

        assertThat(store.moveIfUnchanged(loaded, "done/a.csv")).isFalse();
        assertThat(folder.resolve("a.csv")).hasContent("new");
        assertThat(folder.resolve("done")).isEmptyDirectory();
    }
}
