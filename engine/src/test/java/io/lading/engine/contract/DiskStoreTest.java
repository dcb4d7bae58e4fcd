package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.sources.blob.Blob;
import io.lading.sources.blob.DiskStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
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

    /** Linux answers a read at the start of this file with an I/O error, as a share does that has broken off. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aReadThatBreaksOffIsTriedAgainAndAMissingFileIsNot(@TempDir Path folder) throws IOException {
        Files.createSymbolicLink(folder.resolve("a.csv"), Path.of("/proc/self/mem"));
        DiskStore store = new DiskStore(folder);
        try (InputStream in = store.open("a.csv")) {
            assertThat(catchThrowableOfType(LadingException.class, in::read).code())
                    .isEqualTo(ErrorCode.SOURCE_INTERRUPTED);
        }
        assertThat(catchThrowableOfType(LadingException.class, () -> store.open("b.csv"))
                        .code())
                .isEqualTo(ErrorCode.SOURCE_UNREADABLE);
    }
}
