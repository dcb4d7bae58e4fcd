package io.lading.common.convert;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds every value of a column just as it is. */
public final class TypeGuess {
    private static final List<Integer> LENGTHS = List.of(20, 50, 100, 255, 1000, 4000);
    private static final Pattern BYTES = Pattern.compile("[0\\\\]x\\p{XDigit}*");
    private static final Pattern OFFSET = Pattern.compile("(?i).*:\\d\\d[.,\\d]*( ?[AP]M)? ?(Z|UTC|GMT|[+-][\\d:]+)");
    /** More digits of a second than every database keeps. */
    private static final Pattern FINE_FRACTION = Pattern.compile(":\\d\\d[.,]\\d{6}0*[1-9]");
    /** The years 2001 to 2033, in seconds or finer. */
    private static final Pattern LIKE_EPOCH = Pattern.compile("1\\d{9}(\\d{3}){0,2}");

    private static final Capacity ANY_DATABASE = new Capacity(7, false, false, false);

    private final NumberGuess numbers = new NumberGuess();
    private final Habits dates = new Habits();
    private final List<Reading> others = new ArrayList<>();
    private final Set<Object> truths = new HashSet<>();
    private int longest;
    private boolean allLetters = true;
    private boolean allLikeEpoch = true;
    private boolean sawOffset;
    private boolean sawFineFraction;
    private boolean sawDayAndMonthFirst;
    private boolean needsOrder;
    private boolean sawElapsed;
    private @Nullable String badCell;

    /** A type that has taken every value so far. */
    private record Reading(String type, Spelling order, BiPredicate<String, Spelling> takes) {}

    public TypeGuess() {
        others.add(new Reading("boolean", Spelling.PLAIN, (text, order) -> isTruth(text)));
        others.add(new Reading("uuid", Spelling.PLAIN, (text, order) -> ValueConverter.guid(text) instanceof String));
        others.add(new Reading(
                "binary",
                Spelling.PLAIN,
                (text, order) -> text.length() % 2 == 0 && BYTES.matcher(text).matches()));
        for (String type : List.of("date", "time", "timestamp")) {
            for (Spelling order : List.of(Spelling.DAY_FIRST, Spelling.MONTH_FIRST)) {
                Column rounded =
                        new Column("", ColumnType.parse(type), false, "", 0, null, null, null, true, true, true, false);
                Times times = new Times(rounded, ZoneOffset.UTC, ANY_DATABASE);
                others.add(new Reading(type, order, (text, as) -> times.parse(text, as) instanceof String));
            }
        }
    }

    /** Whether it is a number, a date or the like, and so hardly a column's name. */
    public static boolean looksLikeData(String raw) {
        String text = ValueConverter.unpad(raw);
        return Amount.of(text).number().matches("[+-]?(?=\\D*\\d)[\\d.,:/' -]+([eE][+-]\\d+)?")
                || text.matches("NULL|\\\\N|(?i:true|false)")
                || ValueConverter.guid(text) instanceof String
                || (!text.isEmpty() && new TypeGuess().isTime(text));
    }

    public void see(String raw, Spelling spelling) {
        String text = ValueConverter.unpad(raw);
        if (spelling == Spelling.CELL_ERROR || spelling == Spelling.UNSAVED_FORMULA) {
            badCell = badCell == null ? text : badCell;
        } else if (!text.isEmpty()) {
            longest = Math.max(longest, spelling == Spelling.QUOTED ? raw.length() : text.length());
            sawElapsed |= spelling == Spelling.ELAPSED;
            numbers.see(text, spelling);
            allLikeEpoch = allLikeEpoch && LIKE_EPOCH.matcher(text).matches();
            sawDayAndMonthFirst |= TimeSpellings.hasDayAndMonthFirst(text);
            others.removeIf(reading -> !reading.takes().test(text, reading.order()));
            if (!others.isEmpty()) {
                dates.seeDate(text);
                needsOrder |= Habits.isDoubtfulDate(text);
                sawOffset |= OFFSET.matcher(text).matches();
                sawFineFraction |= FINE_FRACTION.matcher(text).find();
            }
        }
    }

    /** Empty unless its values are numbers that leave no doubt about it. */
    public Optional<Character> decimalMark() {
        return numbers.decimalMark();
    }

    /** Takes the decimal marks that the file may have, as its other columns show. */
    public Guess guess(Set<Character> marksOfFile) {
        Guess guess = byValues(marksOfFile);
        return badCell == null
                ? guess
                : new Guess(
                        guess.type(),
                        guess.settings(),
                        "rows will be rejected for cells without a value, such as " + badCell);
    }

    private Guess byValues(Set<Character> marksOfFile) {
        if (longest == 0) {
            return new Guess("varchar(255)", List.of(), "the sample has no value here");
        }
        if (sawElapsed) {
            return text("these are elapsed times; as a double they count days");
        }
        Guess number = numbers.guess(textType(), marksOfFile);
        if (number != null) {
            return allLikeEpoch
                    ? new Guess(
                            number.type(),
                            number.settings(),
                            "if these are times, write {type: timestamptz, format: epoch_seconds}, or epoch_millis or epoch_micros")
                    : number;
        }
        // A column of nothing but F or N need not be about truth.
        Optional<Reading> reading = others.stream()
                .filter(each -> !each.type().equals("boolean") || !allLetters || truths.size() > 1)
                .filter(each -> !needsOrder || dates.settled().equals(Optional.of(each.order())))
                .filter(each -> needsOrder || each.order() != Spelling.MONTH_FIRST)
                .findFirst();
        return reading.map(this::declared)
                .orElseGet(() -> text(
                        sawDayAndMonthFirst
                                ? "if these are dates, write {type: date, format: dd/MM/yyyy}, or MM/dd/yyyy"
                                : null));
    }

    private Guess declared(Reading reading) {
        List<String> settings = new ArrayList<>();
        if (needsOrder) {
            // A later file may leave the order open.
            settings.add("format: " + reading.order().name().toLowerCase(Locale.ROOT));
        }
        if (sawFineFraction) {
            settings.add("round: true");
        }
        return new Guess(
                reading.type().equals("timestamp") && sawOffset ? "timestamptz" : reading.type(),
                settings,
                sawFineFraction ? "SQL Server keeps seven digits of a second, and PostgreSQL six" : null);
    }

    private boolean isTruth(String text) {
        Object truth = ValueConverter.truth(text);
        truths.add(truth);
        allLetters &= text.length() == 1;
        return truth instanceof Boolean;
    }

    private boolean isTime(String text) {
        return others.stream()
                .anyMatch(reading ->
                        reading.order() != Spelling.PLAIN && reading.takes().test(text, reading.order()));
    }

    private Guess text(@Nullable String advice) {
        return new Guess(textType(), List.of(), advice);
    }

    /** With room for the files to come. */
    private String textType() {
        return LENGTHS.stream()
                .filter(length -> length >= 2 * longest)
                .findFirst()
                .map(length -> "varchar(" + length + ")")
                .orElse("text");
    }
}
