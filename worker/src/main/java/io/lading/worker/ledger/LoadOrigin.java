package io.lading.worker.ledger;

import io.lading.common.control.Run;
import io.lading.common.definition.RunValues;
import java.nio.file.Path;

/** What a load takes from its run. The ledger keeps it, so that a later run can finish the load. */
public record LoadOrigin(String runUuid, int resumes, Path projectFolder, RunValues values, boolean forced) {
    public static LoadOrigin of(Run run) {
        return new LoadOrigin(run.uuid(), run.resumes(), run.projectFolder(), run.values(), run.forced());
    }
}
