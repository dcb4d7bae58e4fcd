package io.lading.common.definition;

import io.lading.common.text.Json;
import io.lading.common.text.Sha256;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The text of a pipeline's file and of every file that it draws on: what is stored as a version.
 *
 * @param environment the overlay of lading.yaml that it is read under
 * @param footprints by step; none until they have been inferred
 */
public record Bundle(
        String pipelineFile,
        Map<String, String> files,
        @Nullable String environment,
        Map<String, Footprint> footprints) {
    public Bundle {
        files = Collections.unmodifiableMap(new TreeMap<>(files));
        footprints = Collections.unmodifiableMap(new TreeMap<>(footprints));
    }

    public static Bundle of(String pipelineFile, Map<String, String> files, @Nullable String environment) {
        return new Bundle(pipelineFile, files, environment, Map.of());
    }

    public Bundle with(Map<String, Footprint> inferred) {
        return new Bundle(pipelineFile, files, environment, inferred);
    }

    /** Whether the two are the same project, whatever the catalog said of each. */
    public boolean hasFilesOf(Bundle other) {
        return with(Map.of()).equals(other.with(Map.of()));
    }

    public String hash() {
        return Sha256.of(Json.write(this));
    }
}
