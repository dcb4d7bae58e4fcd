package io.lading.common.text;

import java.util.regex.Pattern;
import org.apache.commons.lang3.SystemUtils;

/** Words for commands that a person will paste. */
public final class Shell {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

    private Shell() {}

    public static String word(String text) {
        if (PLAIN_WORD.matcher(text).matches()) {
            return text;
        }
        return SystemUtils.IS_OS_WINDOWS
                ? '"' + text.replace("\"", "\"\"") + '"'
                : "'" + text.replace("'", "'\\''") + "'";
    }
}
