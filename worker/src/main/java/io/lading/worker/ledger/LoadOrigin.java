package io.lading.worker.ledger;

import io.lading.common.control.Run;
import io.lading.common.definition.RunValues;
import java.nio.file.Path;

/** What a load takes from its run. The ledger keeps it, so that a later run can finish the load. */
public record LoadOrigin(
        String runUuid, int resumes, int generation, Path projectFolder, RunValues values, boolean forced) {
    public static LoadOrigin of(Run run, int generation) {
        return new LoadOrigin(run.uuid(), run.resumes(), generation, run.projectFolder(), run.values(), run.forced());
    }
}
