package io.lading.engine.contract;
import io.lading.sources.blob.Blob;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import java.nio.file.StandardCopyOption;
import io.lading.sources.blob.DiskStore;
import java.io.IOException;
import org.junit.jupiter.api.io.TempDir;
import java.nio.file.Files;
import static org.assertj.core.api.Assertions.assertThat;

class DiskStoreTest {
    @Test
    void aFileThatIsReplacedJustBeforeItsMoveStays(@TempDir Path folder) throws IOException {
        DiskStore store = new DiskStore(folder);
        Files.writeString(folder.resolve("a.csv"), "old");
        Blob loaded = store.find("a.csv").orElseThrow();
        Files.move(Files.writeString(folder.resolve("a.tmp"), "new"), folder.resolve("a.csv"), StandardCopyOption.ATOMIC_MOVE);

        assertThat(store.moveIfUnchanged(loaded, "done/a.csv")).isFalse();
        assertThat(folder.resolve("a.csv")).hasContent("new");
        assertThat(folder.resolve("done")).isEmptyDirectory();
    }
}
