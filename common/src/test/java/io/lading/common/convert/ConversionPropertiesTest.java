package io.lading.common.convert;

import static io.lading.common.convert.Converters.converter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class ConversionPropertiesTest {
    private static final List<ValueConverter> NUMBERS =
            List.of(converter("int"), converter("decimal(5,1)"), converter("decimal(4,0)"));
    private static final List<String> TYPES = List.of(
            "tinyint",
            "bigint",
            "money",
            "double",
            "bit",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "uuid",
            "binary");

    @Property(seed = "1", tries = 300)
    void anIntegerIsReadExactlyOrIsOutOfRange(@ForAll long bits, @ForAll @IntRange(max = 63) int shift) {
        long number = bits >> shift;
        assertThat(read("bigint", " " + number)).isEqualTo(number);
        assertThat(read("int", Long.toString(number)))
                .isEqualTo(number == (int) number ? number : ConversionError.OUT_OF_RANGE);
    }

    @Property(seed = "2", tries = 500)
    void aDeclaredMarkReadsEveryAmountOfItsLocale(@ForAll("amounts") BigDecimal amount, @ForAll("styles") Style style) {
        assertThat(read("{type: money, decimal: '" + style.mark() + "'}", style.write(amount)))
                .isEqualTo(amount.setScale(4));
    }

    @Property(seed = "3", tries = 500)
    void withoutAMarkAnAmountIsRightOrAmbiguous(@ForAll("amounts") BigDecimal amount, @ForAll("styles") Style style) {
        String text = style.write(amount);
        // The one documented reading: alone in its column, 1.234 is a fraction.
        BigDecimal expected = text.matches("-?\\d{1,3}\\.\\d{3}") ? new BigDecimal(text) : amount;
        assertThat(read("money", text)).isIn(expected.setScale(4), ConversionError.AMBIGUOUS_NUMBER);
    }

    @Property(seed = "4", tries = 300)
    void aDoubleKeepsEveryBit(@ForAll("normalDoubles") double number) {
        assertThat(read("double", Double.toString(number))).isEqualTo(number);
    }

    @Property(seed = "5", tries = 200)
    void everyClearSpellingGivesTheSameDate(@ForAll("moments") Instant moment) {
        LocalDate date = LocalDate.ofInstant(moment, ZoneOffset.UTC);
        for (String pattern : List.of("uuuu-MM-dd", "uuuu/M/d", "uuuuMMdd", "d.M.uuuu", "d MMM uuuu", "MMMM d, uuuu")) {
            assertThat(read("date", date.format(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH))))
                    .isEqualTo(date.toString());
        }
        assertThat(read("date", date.format(DateTimeFormatter.ofPattern("dd/MM/uuuu"))))
                .isEqualTo(ConversionError.AMBIGUOUS_DATE);
    }

    @Property(seed = "6", tries = 300)
    void aTimeWithAnOffsetKeepsItsInstant(
            @ForAll("moments") Instant moment, @ForAll @IntRange(min = -72, max = 72) int quarterHours) {
        String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                moment.atOffset(ZoneOffset.ofTotalSeconds(quarterHours * 900)));
        assertThat(OffsetDateTime.parse(read("timestamptz", text).toString()).toInstant())
                .isEqualTo(moment);
        assertThat(LocalDateTime.parse(read("timestamp", text).toString()))
                .isEqualTo(LocalDateTime.ofInstant(moment, Converters.ZONE));
    }

    @Property(seed = "7", tries = 500)
    void noTextMakesAConverterThrow(@ForAll("nearlyValues") String text) {
        TYPES.forEach(type -> assertThatCode(() -> read(type, text)).as(type).doesNotThrowAnyException());
    }

    record Style(char grouping, char mark) {
        String write(BigDecimal amount) {
            DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
            symbols.setGroupingSeparator(grouping);
            symbols.setDecimalSeparator(mark);
            return new DecimalFormat("#,##0.####", symbols).format(amount);
        }
    }

    @Provide
    Arbitrary<Style> styles() {
        return Arbitraries.of(new Style(',', '.'), new Style('.', ','), new Style(' ', ','), new Style('\'', '.'));
    }

    @Provide
    Arbitrary<BigDecimal> amounts() {
        return Combinators.combine(
                        Arbitraries.longs().between(-999_999_999_999_999L, 999_999_999_999_999L),
                        Arbitraries.integers().between(0, 4))
                .as(BigDecimal::valueOf);
    }

    @Provide
    Arbitrary<Double> normalDoubles() {
        return Arbitraries.longs()
                .map(Double::longBitsToDouble)
                .filter(number -> Double.isFinite(number) && Math.abs(number) >= Double.MIN_NORMAL);
    }

    @Provide
    Arbitrary<Instant> moments() {
        return Combinators.combine(
                        Arbitraries.longs()
                                .between(
                                        Instant.parse("0001-01-02T00:00:00Z").getEpochSecond(),
                                        Instant.parse("9999-12-30T00:00:00Z").getEpochSecond()),
                        Arbitraries.integers().between(0, 9_999_999))
                .as((seconds, ticks) -> Instant.ofEpochSecond(seconds, ticks * 100L));
    }

    /** Values with a piece put in or cut out get further into a parser than noise does. */
    @Provide
    Arbitrary<String> nearlyValues() {
        return Combinators.combine(
                        Arbitraries.of(
                                "(1,234.50)",
                                "-1.5e308",
                                "9223372036854775807",
                                "31 Jan 2026 1:05 PM",
                                "9999-12-31T23:59:59.9999999-14:00",
                                "0001-01-01 00:00Z",
                                "12:00:00",
                                "0x0aFF"),
                        Arbitraries.integers().between(0, 40),
                        Arbitraries.integers().between(0, 3),
                        Arbitraries.strings().withChars("0199.,-+e: ()\u0663\0").ofMaxLength(4))
                .as((value, at, cut, piece) -> new StringBuilder(value)
                        .replace(at % value.length(), at % value.length() + cut, piece)
                        .toString());
    }

    private static Object read(String column, String text) {
        return converter(column).convert(text, Spelling.PLAIN);
    }

    @Property(seed = "8", tries = 2000)
    void aNumbersTextIsLeftOutOnlyIfItIsTheValuesOwnSpelling(
            @ForAll @Chars({'0', '0', '1', '9', '.', '-', '+', ' '}) @StringLength(min = 1, max = 6) String text) {
        for (ValueConverter converter : NUMBERS) {
            Object value = converter.convert(text, Spelling.PLAIN);
            String own = value instanceof BigDecimal number
                    ? number.toPlainString()
                    : value instanceof Long ? value.toString() : "";
            assertThat(converter.spells(value, text)).as(text).isEqualTo(own.equals(text));
        }
    }

    @Property(seed = "9", tries = 300)
    void anAmountWithItsTypesDecimalsIsReadExactly(@ForAll("amounts") BigDecimal amount) {
        assertThat(read("money", amount.setScale(4).toPlainString())).isEqualTo(amount.setScale(4));
    }
}
