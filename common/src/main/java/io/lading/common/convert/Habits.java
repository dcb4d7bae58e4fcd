package io.lading.common.convert;

import io.lading.common.definition.TimeFormat;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one column's clear values show of how it is written, and so of how to read its doubtful ones. */
public final class Habits {
    private static final int MONTHS = 12;
    private static final Pattern DAY_AND_MONTH = Pattern.compile("(\\d+)\\D(\\d+)");

    private final Set<Spelling> shown = EnumSet.noneOf(Spelling.class);
    private boolean orderMatters;

    /** Whether it is like 1,234. It is asked of every number, so most are told by one character. */
    public static boolean isDoubtfulNumber(String text) {
        int last = text.length() - 1;
        while (last >= 0 && !Character.isDigit(text.charAt(last))) {
            last--;
        }
        return last > 3
                && (text.charAt(last - 3) == '.' || text.charAt(last - 3) == ',')
                && Numbers.isDoubtful(bare(text));
    }

    /** Whether it is like 03/04/2026. */
    public static boolean isDoubtfulDate(String raw) {
        String text = ValueConverter.unpad(raw);
        return text.length() > 2
                && !(Character.isDigit(text.charAt(1)) && Character.isDigit(text.charAt(2)))
                && TimeSpellings.needsOrder(text);
    }

    /** Null if it is no number with this decimal mark. */
    public static @Nullable BigDecimal number(String text, char mark) {
        return Numbers.withMark(bare(text), mark) instanceof BigDecimal number ? number : null;
    }

    public void seeNumber(String text) {
        boolean withPoint = number(text, '.') != null;
        if (withPoint != (number(text, ',') != null)) {
            shown.add(withPoint ? Spelling.DECIMAL_POINT : Spelling.DECIMAL_COMMA);
        }
    }

    public void seeDate(String text) {
        Matcher start = DAY_AND_MONTH.matcher(ValueConverter.unpad(text));
        if (isDoubtfulDate(text) && start.lookingAt()) {
            int first = Integer.parseInt(start.group(1));
            int second = Integer.parseInt(start.group(2));
            orderMatters |= first != second;
            TimeFormat.Order order = first > second ? TimeFormat.Order.DAY_FIRST : TimeFormat.Order.MONTH_FIRST;
            if (Math.max(first, second) > MONTHS && isDate(text, order)) {
                shown.add(first > second ? Spelling.DAY_FIRST : Spelling.MONTH_FIRST);
            }
        }
    }

    public boolean shows(Spelling habit) {
        return shown.contains(habit);
    }

    /** Empty if the values show none, or contradict each other. */
    public Optional<Spelling> settled() {
        return shown.size() == 1 ? shown.stream().findFirst() : Optional.empty();
    }

    /** For dates. Where each day equals its month, either order is right. */
    public Optional<Spelling> order() {
        return orderMatters ? settled() : Optional.of(Spelling.DAY_FIRST);
    }

    /** A slip such as 45/01/2026 shows nothing. */
    private static boolean isDate(String text, TimeFormat.Order order) {
        try {
            return TimeSpellings.read(ValueConverter.unpad(text), order) != null;
        } catch (DateTimeException e) {
            return false;
        }
    }

    private static String bare(String text) {
        return Amount.of(ValueConverter.unpad(text)).number();
    }
}
