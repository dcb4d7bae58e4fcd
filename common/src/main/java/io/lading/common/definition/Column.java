package io.lading.common.definition;

import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column of a load's source.
 *
 * @param header the name that the file gives it
 * @param position counted from 1; 0 to find it by its header
 * @param decimalMark null if each value's spelling has to settle it
 * @param fallback stands in for NULL
 */
public record Column(
        String name,
        ColumnType type,
        boolean notNull,
        String header,
        int position,
        @Nullable DateTimeFormatter format,
        @Nullable Character decimalMark,
        @Nullable String fallback,
        boolean round,
        boolean trim,
        boolean store) {

    /** What is left of a header when case, spaces, hyphens and underscores do not count. */
    public static String normalize(String header) {
        return header.replaceAll("[\\s\\h_-]", "").toLowerCase(Locale.ROOT);
    }
}
