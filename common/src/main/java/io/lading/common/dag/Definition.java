package io.lading.common.dag;

import io.lading.common.definition.Bundle;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Resources;
import io.lading.common.text.Shell;
import java.nio.file.Path;

/** One checked version of a pipeline. */
public record Definition(String hash, Bundle bundle, Pipeline pipeline, Resources resources, Dag dag) {
    /** A command on this pipeline's project, for someone who is elsewhere. */
    public String command(Path folder, String arguments) {
        String environment = bundle.environment();
        return "lading " + arguments + " -C " + Shell.word(folder.toString())
                + (environment == null ? "" : " --env " + environment);
    }
}
