package io.lading.common.convert;

import static io.lading.common.convert.Converters.converter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueConverterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        int                                      | ` +1 234 `             | 1234
        int                                      | 12.0                   | 12
        int                                      | 12.5                   | TOO_PRECISE
        int                                      | 1.234                  | AMBIGUOUS_NUMBER
        int                                      | 2147483648             | OUT_OF_RANGE
        bigint                                   | 1.23457E+11            | NOT_A_NUMBER
        tinyint                                  | -1                     | OUT_OF_RANGE
        money                                    | .0000                  | 0.0000
        money                                    | 1,234.5                | 1234.5000
        money                                    | 1.234,5                | 1234.5000
        money                                    | 1,234                  | AMBIGUOUS_NUMBER
        {type: money, decimal: ","}              | 1,234                  | 1.2340
        {type: money, decimal: "."}              | 1,234                  | 1234.0000
        {type: money, round: true}               | 2.9999999999999999E-2  | 0.0300
        money                                    | -                      | NOT_A_NUMBER
        double                                   | 1e999                  | OUT_OF_RANGE
        double                                   | NaN                    | NOT_A_NUMBER
        date                                     | 1996-07-04 00:00:00.000 | 1996-07-04
        date                                     | 4 Jul 1996             | 1996-07-04
        date                                     | 1996-07-04 10:00       | TIME_IN_DATE
        date                                     | 03/04/2026             | AMBIGUOUS_DATE
        date                                     | 03.04.2026             | 2026-04-03
        {type: date, format: dd.MM.yy}           | 03.04.85               | 1985-04-03
        decimal(20,0)                            | 1.23457E+11            | NOT_A_NUMBER
        money                                    | (1,234.50)             | -1234.5000
        money                                    | 12.5-                  | -12.5000
        {type: date, format: dd.MM.yyyy}         | 31.02.2026             | NOT_A_DATE
        timestamp                                | 2026-07-01T10:00:00Z   | 2026-07-01T12:00:00
        timestamp                                | 2026-07-01 1:05 PM     | 2026-07-01T13:05:00
        datetime2(3)                             | 2026-07-01 23:59:59.9996 | TOO_PRECISE
        {type: datetime2(3), round: true}        | 2026-07-01 23:59:59.9996 | 2026-07-01T23:59:59.999
        timestamptz                              | 2027-03-28 02:20       | UNCLEAR_LOCAL_TIME
        timestamptz                              | 2027-10-31 02:20       | UNCLEAR_LOCAL_TIME
        bit                                      | Yes                    | true
        varchar(3)                               | 007                    | 007
        varchar(3)                               | 0007                   | TOO_LONG
        varchar(3) not null                      | ` `                    | MISSING
        {type: int, default: 0}                  | ``                     | 0
        uuid                                     | 1-2-3-4-5              | NOT_A_VALUE
        money                                    | -$1,234.50             | -1234.5000
        money                                    | $ (12.00)              | -12.0000
        money                                    | (R$12,5)               | -12.5000
        money                                    | 1.234,50- €            | -1234.5000
        money                                    | CHF 1'234.50           | 1234.5000
        money                                    | 50¢                    | NOT_A_NUMBER
        money                                    | 12.50 ABC              | NOT_A_NUMBER
        int                                      | TOP10                  | NOT_A_NUMBER
        int                                      | 12 EUR                 | 12
        int                                      | NULL                   | null
        date not null                            | \\N                    | MISSING
        timestamp                                | Jan  2 2026  1:05:09:120PM | 2026-01-02T13:05:09.12
        timestamptz                              | 1850-01-01 00:00:00+00:53:28 | 1849-12-31T23:06:32+00:00
        timestamptz                              | 1767225600             | NUMBER_AS_DATE
        {type: timestamptz, format: epoch_seconds} | -1.5                 | 1969-12-31T23:59:58.5+00:00
        {type: timestamp, format: epoch_micros}  | 1767225600000001       | 2026-01-01T01:00:00.000001
        {type: date, format: epoch_millis}       | 1767222000000          | 2026-01-01
        {type: timestamp, format: month_first}   | 3/4/2026 6:00 PM       | 2026-03-04T18:00:00
        {type: date, format: day_first}          | 03-04-2026 10:00       | TIME_IN_DATE
        date                                     | 46053                  | NUMBER_AS_DATE
        {type: date, format: excel_days}         | 46053                  | 2026-01-31
        {type: timestamp, format: excel_days}    | 46053.3333333333       | 2026-01-31T08:00:00
        date                                     | infinity               | OUT_OF_RANGE
        """)
    void readsAValueOrSaysWhyNot(String column, String text, String expected) {
        assertThat(String.valueOf(converter(column).convert(text, Spelling.PLAIN)))
                .isEqualTo(expected);
    }

    @Test
    void onlyQuotedEmptyTextIsNotNull() {
        assertThat(converter("text").convert("", Spelling.QUOTED)).isEqualTo("");
        assertThat(converter("text").convert("", Spelling.PLAIN)).isNull();
        assertThat(converter("int").convert("", Spelling.QUOTED)).isNull();
    }

    @Test
    void aPointThatMayGroupThousandsIsNotTakenBesideDecimalCommas() {
        ValueConverter amounts = converter("money");
        amounts.convert("1.234", Spelling.PLAIN);
        assertThatThrownBy(() -> amounts.convert("5,5", Spelling.PLAIN)).hasMessageContainingAll("1.234", "decimal:");
    }

    @Test
    void aColumnHasOneCurrency() {
        ValueConverter amounts = converter("money");
        amounts.convert("$7.5", Spelling.PLAIN);
        assertThat(amounts.convert("€7.5", Spelling.PLAIN)).isEqualTo(ConversionError.OTHER_CURRENCY);
    }

    @Test
    void aNulPassesOnlyFromADatabaseIntoOneThatHoldsIt() {
        Capacity holds = new Capacity(7, false, true, false);
        assertThat(converter("text", "{table: a}", holds).convert("a\0", Spelling.QUOTED))
                .isEqualTo("a\0");
        assertThat(converter("text", "{files: a}", holds).convert("a\0", Spelling.QUOTED))
                .isEqualTo(ConversionError.NUL_IN_TEXT);
        assertThat(converter("text", "{table: a}", new Capacity(6, true, false, true))
                        .convert("a\0", Spelling.QUOTED))
                .isEqualTo(ConversionError.NUL_IN_TEXT);
    }

    @Test
    void stagingsLettersAreDistinct() {
        assertThat(Stream.of(Spelling.values()).map(Spelling::letter)).doesNotHaveDuplicates();
        assertThat(Stream.of(ConversionError.values()).map(ConversionError::letter))
                .doesNotHaveDuplicates();
    }

    @Test
    void aColumnHasOneDecimalMark() {
        ValueConverter amounts = converter("money");
        amounts.convert("7.5", Spelling.PLAIN);
        assertThat(amounts.convert("1,23", Spelling.PLAIN)).isEqualTo(ConversionError.AMBIGUOUS_NUMBER);
    }

    @Test
    void whatTheSourceHadTypedIgnoresTheColumnsSpelling() {
        assertThat(converter("{type: money, decimal: \",\"}").convert("1.234", Spelling.TYPED))
                .hasToString("1.2340");
        assertThat(converter("{type: date, format: dd/MM/yyyy}").convert("2026-04-03", Spelling.TYPED))
                .isEqualTo("2026-04-03");
    }
}
