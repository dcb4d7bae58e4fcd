package io.lading.common.dag;

import io.lading.common.definition.Bundle;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Resources;
import io.lading.common.error.UsageException;
import io.lading.common.text.Shell;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One checked version of a pipeline.
 *
 * @param problem why this release cannot read a stored version, which then has only its name, its owner and its resources
 */
public record Definition(
        String hash,
        Bundle bundle,
        Pipeline pipeline,
        Resources resources,
        Dag dag,
        @Nullable String problem) {
    public boolean isReadable() {
        return problem == null;
    }

    /** For whoever would run it. */
    public Definition requireReadable() {
        if (!isReadable()) {
            throw new UsageException(whyUnreadable());
        }
        return this;
    }

    public String whyUnreadable() {
        return "This release cannot read the stored definition of " + pipeline.name()
                + ", which a newer one may have written. Apply the project again with this release, or upgrade.\n"
                + problem;
    }

    /** A command on this pipeline's project, for someone who is elsewhere. */
    public String command(Path folder, String arguments) {
        String environment = bundle.environment();
        return "lading " + arguments + " -C " + Shell.word(folder.toString())
                + (environment == null ? "" : " --env " + environment);
    }
}
