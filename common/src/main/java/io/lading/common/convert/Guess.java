package io.lading.common.convert;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declaration that a column's values suggest.
 *
 * @param settings each as YAML writes a key and its value
 * @param advice what the user should know, or has to settle before it can be more than text
 */
public record Guess(
        String type, List<String> settings, @Nullable String advice) {}
