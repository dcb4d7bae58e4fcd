package io.lading.common.text;

import java.util.regex.Pattern;

/** Words for commands that a person will paste. */
public final class Shell {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

    private Shell() {}

    public static String word(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
