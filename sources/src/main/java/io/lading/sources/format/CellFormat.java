package io.lading.sources.format;

import io.lading.common.convert.Spelling;
import io.lading.common.source.SourceRow;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * What a cell's format makes of its number.
 *
 * @param leastDigits a postal code is a number that its format pads with zeros
 */
record CellFormat(Kind kind, int leastDigits) {
    static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, 0);

    /** What a spreadsheet shows of a number; the digits after them are binary noise. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|(?i:general)");
    private static final Pattern ELAPSED_UNIT = Pattern.compile("(?i)\\[(h+|m+|s+)]");
    private static final long MILLIS_PER_DAY = 86_400_000;
    /** Spreadsheets count a 29 February 1900, which never was. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final BigDecimal DAYS_TO_YEAR_10000 = BigDecimal.valueOf(2_958_466);

    enum Kind {
        NUMBER,
        DATE,
        CLOCK,
        ELAPSED
    }

    static CellFormat of(String code) {
        String marks = LITERALS.matcher(code).replaceAll("");
        String letters = marks.replaceAll("\\[[^\\]]*]", "").toLowerCase(Locale.ROOT);
        if (ELAPSED_UNIT.matcher(marks).find()) {
            return new CellFormat(Kind.ELAPSED, 0);
        }
        if (StringUtils.containsAny(letters, "dmyhs")) {
            boolean isClock = StringUtils.containsAny(letters, "hs") && StringUtils.containsNone(letters, "dy");
            return new CellFormat(isClock ? Kind.CLOCK : Kind.DATE, 0);
        }
        return new CellFormat(Kind.NUMBER, letters.matches("0+") ? letters.length() : 0);
    }

    /** A code of the same kind as one that workbooks give only by its number. Those from 27 on are East Asian. */
    static String builtIn(int id) {
        if (id == 46) {
            return "[h]:mm:ss";
        }
        if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) {
            return "h:mm:ss";
        }
        return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "yyyy-mm-dd" : "General";
    }

    SourceRow.Value show(BigDecimal number, boolean countsFrom1904) {
        if (kind == Kind.NUMBER
                || number.abs().compareTo(DAYS_TO_YEAR_10000) >= 0
                || (kind == Kind.DATE && number.signum() < 0)) {
            String digits =
                    (number.scale() > 0 ? number.round(SHOWN_DIGITS).stripTrailingZeros() : number).toPlainString();
            return typed(
                    number.signum() >= 0 && digits.indexOf('.') < 0
                            ? StringUtils.leftPad(digits, leastDigits, '0')
                            : digits);
        }
        long millis = Math.round(number.doubleValue() * MILLIS_PER_DAY);
        long day = Math.floorDiv(millis, MILLIS_PER_DAY);
        // Hours that have been added up past a day are no date in January 1900.
        if (kind == Kind.ELAPSED || (kind == Kind.CLOCK && day != 0 && day <= FALSE_LEAP_DAY)) {
            return elapsed(Duration.ofMillis(millis));
        }
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(Duration.ofMillis(millis)));
        if (day == 0 && !(countsFrom1904 && kind == Kind.DATE)) {
            return typed(time);
        }
        return typed(date(day, countsFrom1904) + (millis % MILLIS_PER_DAY == 0 ? "" : "T" + time));
    }

    private static String date(long day, boolean countsFrom1904) {
        if (countsFrom1904) {
            return LocalDate.of(1904, 1, 1).plusDays(day).toString();
        }
        return day == FALSE_LEAP_DAY
                ? "1900-02-29"
                : LocalDate.of(1899, 12, day < FALSE_LEAP_DAY ? 31 : 30)
                        .plusDays(day)
                        .toString();
    }

    private static SourceRow.Value elapsed(Duration signed) {
        Duration time = signed.abs();
        String text = String.format(
                Locale.ROOT,
                "%s%02d:%02d:%02d.%03d",
                signed.isNegative() ? "-" : "",
                time.toHours(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toMillisPart());
        return new SourceRow.Value(text.replace(".000", ""), Spelling.ELAPSED);
    }

    private static SourceRow.Value typed(String text) {
        return new SourceRow.Value(text, Spelling.TYPED);
    }
}
