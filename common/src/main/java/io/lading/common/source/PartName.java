package io.lading.common.source;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a part's name says of its place among others. */
public record PartName(String text) implements Comparable<PartName> {
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final Pattern PART = Pattern.compile("(?i)part[-_]?\\d+");

    /** The year comes first. Six digits alone might be any date, so a month without a day needs its separator. */
    private static final Pattern DATE = Pattern.compile(
            "(?<!\\d)((?:19|20)\\d\\d)(?:([-_./]?)(0[1-9]|1[0-2])\\2(0[1-9]|[12]\\d|3[01])|[-_./](0[1-9]|1[0-2])(?!\\d))");

    /** After a day and a month, the year ends a date, and what follows it is a time or a number. */
    private static final Pattern DAY_AND_MONTH =
            Pattern.compile("(?i)(?<!\\d)\\d\\d?([-_./])(\\d\\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\1$");

    /** Its digits, which compare as the days do. A whole date goes before a month, and the file's own before a folder's. */
    public Optional<String> date() {
        int ownName = text.lastIndexOf('/') + 1;
        return DATE.matcher(text)
                .results()
                .filter(date -> "".equals(date.group(2))
                        || !DAY_AND_MONTH
                                .matcher(text.substring(0, date.start())
                                        .replaceFirst("(19|20)\\d\\d(\\D\\d\\d){2}\\D$", ""))
                                .find())
                .min(Comparator.comparing((MatchResult date) -> date.group(4) == null)
                        .thenComparing(date -> date.end() <= ownName))
                .map(date -> date.group().replaceAll("\\D", ""));
    }

    /** Equal for names that differ only in their numbers. */
    public String series() {
        return NUMBER.matcher(text).replaceAll("0");
    }

    public List<BigInteger> numbers() {
        return NUMBER.matcher(text)
                .results()
                .map(number -> new BigInteger(number.group()))
                .toList();
    }

    /** Negative if the dates say that this one is the earlier, and 0 if they do not tell. */
    public int byDate(PartName other) {
        return anyDate().compare(other.anyDate());
    }

    public NameDate anyDate() {
        return date().map(digits -> new NameDate(digits, digits)).orElseGet(() -> NameDate.withYearLast(text));
    }

    /** Whether both are numbered as parts of one day's delivery, as in "a_20261201_part2.csv". */
    public boolean isOtherPartOf(PartName other) {
        return date().isPresent()
                && !equals(other)
                && PART.matcher(text)
                        .replaceAll("")
                        .equals(PART.matcher(other.text).replaceAll(""))
                && series().equals(other.series());
    }

    /** Whether a date or a number puts it after the other. */
    public boolean follows(PartName other) {
        return byDate(other) != 0 ? byDate(other) > 0 : series().equals(other.series()) && compareTo(other) > 0;
    }

    /** Whether it is the other's name with something added, as in "a (1).csv" or "Copy of a.csv". */
    public boolean isCopyOf(PartName other) {
        return !text.equals(other.text) && !follows(other) && stem().contains(other.stem());
    }

    /** As people count: 9 comes before 10. */
    @Override
    public int compareTo(PartName other) {
        return padded().compareTo(other.padded());
    }

    private String padded() {
        return NUMBER.matcher(text).replaceAll(number -> StringUtils.leftPad(number.group(), 40, '0'));
    }

    private String stem() {
        return text.substring(text.lastIndexOf('/') + 1).replaceFirst("(\\.[A-Za-z]\\w*)+$", "");
    }
}
