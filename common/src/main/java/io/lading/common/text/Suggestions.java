package io.lading.common.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a mistyped name. */
public final class Suggestions {
    private Suggestions() {}

    /** A sentence that names the known word nearest to the unknown one; empty if none is known. */
    public static String nearest(String unknown, Collection<String> known) {
        String typed = unknown.toLowerCase(Locale.ROOT);
        return known.stream()
                .sorted()
                .min(Comparator.comparing(
                        word -> LevenshteinDistance.getDefaultInstance().apply(typed, word.toLowerCase(Locale.ROOT))))
                .map(word -> "; did you mean '" + word + "'?")
                .orElse("");
    }
}
