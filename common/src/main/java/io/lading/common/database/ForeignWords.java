package io.lading.common.database;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** For a message that is not Lading's, in which a value may stand anywhere and be spelled in any way. */
public final class ForeignWords {
    /** A value is set off by a quote, a bracket, a colon or an equals sign, or is a number. */
    private static final Pattern OPENING = Pattern.compile("[\\p{L} ,./_-]*");

    private ForeignWords() {}

    /** The plain words that it begins with, and a mask for the rest. */
    public static String opening(@Nullable String message) {
        Matcher words = OPENING.matcher(requireNonNullElse(message, ""));
        return words.matches()
                ? words.group()
                : (words.lookingAt() ? words.group().strip() + " " + Column.MASK : Column.MASK).strip();
    }
}
