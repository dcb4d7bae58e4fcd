package io.lading.common.convert;

import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dates and times beyond the usual calendar, which only some databases have. */
public final class FarTimes {
    public static final String INFINITY = "infinity";
    public static final String MINUS_INFINITY = "-infinity";
    public static final String END_OF_DAY = "24:00:00";

    private static final Pattern FAR_YEAR = Pattern.compile("([+-]\\d{4,7}|0000)(-\\d\\d-\\d\\d.*)");

    private FarTimes() {}

    /**
     * A driver gives Java's least and greatest values for what Java lacks. A source passes those on, since the stored
     * fingerprints of watermarks are hashes of them.
     */
    public static String inWords(String typed) {
        if (typed.startsWith("+999999999-")) {
            return INFINITY;
        }
        if (typed.startsWith("-999999999-")) {
            return MINUS_INFINITY;
        }
        return typed.equals("23:59:59.999999999") ? END_OF_DAY : typed;
    }

    /** ISO text as SQL writes it, which has no year 0 and no sign. */
    public static String withEra(String iso) {
        Matcher far = FAR_YEAR.matcher(iso);
        if (!far.matches()) {
            return iso;
        }
        int year = Integer.parseInt(far.group(1));
        return year > 0 ? year + far.group(2) : String.format(Locale.ROOT, "%04d%s BC", 1 - year, far.group(2));
    }

    static boolean isInfinite(String text) {
        return text.equals(INFINITY) || text.equals(MINUS_INFINITY);
    }

    /** Null unless it is ISO text with a sign before its year. */
    static @Nullable TimeParts read(String iso) {
        if (!FAR_YEAR.matcher(iso).matches()) {
            return null;
        }
        return TimeParts.of(
                (iso.contains("T") ? DateTimeFormatter.ISO_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE).parse(iso));
    }
}
