package io.lading.common.definition;

import io.lading.common.error.UsageException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;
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
        @Nullable TimeFormat format,
        @Nullable Character decimalMark,
        @Nullable String fallback,
        boolean round,
        boolean trim,
        boolean store,
        boolean sensitive) {

    /** Stands for a sensitive value. */
    public static final String MASK = "***";

    private static final int LONGEST_NAME_BYTES = 63;
    private static final Pattern RESERVED = Pattern.compile(
            "(?i)_(row|file|faults|spellings|mark|load_batch_id|loaded_at|source_file|source_line|malformed|lading_.*)");

    /** A column with no settings. */
    public static Column plain(String name, ColumnType type, boolean notNull, boolean store) {
        return new Column(name, type, notNull, name, 0, null, null, null, false, true, store, false);
    }

    /** For values that are spelled in ISO form, and with this decimal mark. */
    public Column spelledWith(char mark) {
        return new Column(name, type, notNull, header, position, null, mark, fallback, round, trim, store, sensitive);
    }

    public Column asSensitive() {
        return new Column(
                name, type, notNull, header, position, format, decimalMark, fallback, round, trim, store, true);
    }

    /** Whether the two read one field, or one reads a JSON object that holds the other's. Only a header tells which name a number has. */
    public boolean mayShareField(Column other) {
        if (position > 0 || other.position > 0) {
            return position == other.position || position == 0 || other.position == 0;
        }
        String own = normalize(header) + ".";
        String others = normalize(other.header) + ".";
        return own.startsWith(others) || others.startsWith(own);
    }

    public static String checkName(String name) {
        if (name.isBlank() || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME_BYTES) {
            throw new UsageException(
                    "a column's name takes 1 to 63 bytes; declare it under another, and give the source's with 'from'");
        }
        if (RESERVED.matcher(name).matches()) {
            throw new UsageException("staging keeps the name '" + name
                    + "' for itself; declare it under another, and give the source's with 'from'");
        }
        return name;
    }

    /** What is left of a header when case, spaces, hyphens and underscores do not count. */
    public static String normalize(String header) {
        return header.replaceAll("[\\s\\h_-]", "").toLowerCase(Locale.ROOT);
    }
}
