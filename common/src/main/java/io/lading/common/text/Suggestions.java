package io.lading.common.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a mistyped name. */
public final class Suggestions {
    private Suggestions() {}

    /** A sentence that names the known word nearest to the unknown one; empty if none is like it. */
    public static String nearest(String unknown, Collection<String> known) {
        String typed = unknown.toLowerCase(Locale.ROOT);
        ToIntFunction<String> edits =
                word -> LevenshteinDistance.getDefaultInstance().apply(typed, word.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(word -> edits.applyAsInt(word) <= Math.max(2, Math.max(word.length(), typed.length()) * 2 / 3))
                .sorted()
                .min(Comparator.comparingInt(edits))
                .map(word -> "; did you mean '" + word + "'?")
                .orElse("");
    }
}
