package io.lading.engine.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.write.InsertPath;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of Microsoft's "Prerequisites for minimal logging" and "Columnstore data loading guidance". */
class TargetStorageTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
        false, false, HEAP,        false, true,  0
        false, false, CLUSTERED,   true,  true,  0
        false, false, CLUSTERED,   false, false, 0
        true,  false, HEAP,        true,  false, 0
        false, true,  HEAP,        true,  false, 0
        true,  false, COLUMNSTORE, false, true,  102400
        """)
    void theTableIsLockedOnlyWhereThatSavesLogging(
            boolean fullRecovery,
            boolean published,
            TargetStorage.Layout layout,
            boolean empty,
            boolean minimal,
            long smallestBatch) {
        InsertPath path = new TargetStorage(fullRecovery, published, false, layout, 0, empty).insertPath();
        assertThat(path.minimallyLogged()).isEqualTo(minimal);
        assertThat(path.hint()).isEqualTo(minimal ? "WITH (TABLOCK)" : "");
        assertThat(path.smallestBatchRows()).isEqualTo(smallestBatch);
    }
}
