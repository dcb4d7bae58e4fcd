package io.lading.common.convert;

import java.util.Currency;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A number without what accountants write around it.
 *
 * @param number with its sign in front
 * @param currency empty if it has none
 */
record Amount(String number, String currency) {
    /** A cent sign is left out, as it changes the unit. A code needs its space, or TOP10 would be ten pa'anga. */
    private static final String SIGN = "[A-Z]{0,2}[\\p{Sc}&&[^\u00a2]]";

    private static final Pattern BEFORE =
            Pattern.compile("([-+(\u2212]?)\\h*(" + SIGN + "|[A-Z]{3}(?=\\h))\\h*([-+(\u2212\\d.,].*)");
    private static final Pattern AFTER = Pattern.compile("(.*[\\d)-])\\h*(" + SIGN + "|(?<=\\h)[A-Z]{3})([)-]?)");
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());

    private static final int LONGEST = 400;

    static Amount of(String written) {
        if (written.length() <= LONGEST && mayHaveCurrency(written)) {
            for (Pattern form : List.of(BEFORE, AFTER)) {
                Matcher match = form.matcher(written);
                if (match.matches()
                        && (CODES.contains(match.group(2)) || !match.group(2).matches("[A-Z]+"))) {
                    return new Amount(signed(match.group(1) + match.group(3)), match.group(2));
                }
            }
        }
        return new Amount(signed(written), "");
    }

    private static boolean mayHaveCurrency(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '$' || text.charAt(i) >= 'A') {
                return true;
            }
        }
        return false;
    }

    private static String signed(String text) {
        if (text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
    }
}
