package io.lading.engine.spi;

import io.lading.common.definition.RunValues;
import java.nio.file.Path;

/** What a load takes from its run. The ledger keeps it, so that a later run can finish the load. */
public record RunContext(
        String runUuid, int resumes, int generation, Path projectFolder, RunValues values, boolean forced) {
    /** For a look at what a run with these values would do. */
    public static RunContext supposed(Path projectFolder, RunValues values) {
        return new RunContext("", 0, 0, projectFolder, values, false);
    }

    public boolean isSupposed() {
        return runUuid.isEmpty();
    }
}
