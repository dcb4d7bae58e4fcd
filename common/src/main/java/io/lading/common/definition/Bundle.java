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
 */
public record Bundle(
        String pipelineFile,
        Map<String, String> files,
        @Nullable String environment) {
    public Bundle {
        files = Collections.unmodifiableMap(new TreeMap<>(files));
    }

    public String hash() {
        return Sha256.of(Json.write(this));
    }
}
