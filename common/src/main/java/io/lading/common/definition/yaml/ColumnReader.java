package io.lading.common.definition.yaml;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.TimeFormat;
import io.lading.common.error.UsageException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one entry of a load's columns. */
final class ColumnReader {
    private static final Pattern NULLABILITY = Pattern.compile("\\s+(not\\s+)?null$", Pattern.CASE_INSENSITIVE);
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2021, 11, 23, 17, 46, 0, 0, ZoneOffset.UTC);

    private static final Pattern SHORT_YEAR = Pattern.compile("(?<![yu])(?:yy|uu)(?![yu])");
    /** SQL Server's default too. Java's would put 85 in 2085. */
    private static final int FIRST_SHORT_YEAR = 1950;

    private ColumnReader() {}

    static Column read(Yaml entry) {
        String name = entry.key();
        if (!entry.isPresent()) {
            entry.problem("column '" + name + "' needs a type, as in " + name + ": varchar(50)");
        }
        Yaml written = entry.isMapping() ? entry.only(ColumnKeys.ALL).get(ColumnKeys.TYPE) : entry;
        ColumnType type = written.as(
                        text -> ColumnType.parse(NULLABILITY.matcher(text).replaceFirst("")))
                .orElse(ColumnType.TEXT);
        Matcher nullability = NULLABILITY.matcher(written.text().orElse(""));
        boolean notNull = nullability.find() && nullability.group(1) != null;
        if (!entry.isMapping()) {
            return Column.plain(name, type, notNull, true);
        }
        refuseUnless(entry.get(ColumnKeys.FORMAT), type.isTemporal(), "dates and times");
        refuseUnless(entry.get(ColumnKeys.DECIMAL), type.isNumeric(), "numbers");
        refuseUnless(entry.get(ColumnKeys.ROUND), type.isNumeric() || type.hasFraction(), "numbers and times");
        Yaml from = entry.get(ColumnKeys.FROM);
        int position = from.isBareNumber() ? from.as(Type.integer(1).parser()).orElse(0) : 0;
        return new Column(
                name,
                type,
                notNull,
                position > 0 ? name : from.text().orElse(name),
                position,
                type.isTemporal()
                        ? entry.get(ColumnKeys.FORMAT)
                                .as(text -> format(text, type))
                                .orElse(null)
                        : null,
                entry.read(ColumnKeys.DECIMAL).map(mark -> mark.charAt(0)).orElse(null),
                entry.read(ColumnKeys.DEFAULT).orElse(null),
                entry.value(ColumnKeys.ROUND),
                entry.value(ColumnKeys.TRIM),
                entry.value(ColumnKeys.STORE),
                entry.value(ColumnKeys.SENSITIVE));
    }

    private static void refuseUnless(Yaml setting, boolean applies, String kinds) {
        if (setting.isPresent() && !applies) {
            setting.problem("'" + setting.key() + "' is only for " + kinds);
        }
    }

    private static TimeFormat format(String written, ColumnType type) {
        return TimeFormat.named(written)
                .filter(word -> type.isMoment())
                .orElseGet(() -> new TimeFormat.Letters(formatter(written, type)));
    }

    private static DateTimeFormatter formatter(String pattern, ColumnType type) {
        try {
            DateTimeFormatterBuilder letters = new DateTimeFormatterBuilder().parseCaseInsensitive();
            String[] aroundShortYear = SHORT_YEAR.split(pattern, 2);
            letters.appendPattern(aroundShortYear[0]);
            if (aroundShortYear.length > 1) {
                letters.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR)
                        .appendPattern(aroundShortYear[1]);
            }
            DateTimeFormatter format = letters.parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            TemporalAccessor read = format.parse(format.format(SAMPLE));
            boolean losesTime =
                    read.isSupported(ChronoField.HOUR_OF_AMPM) && read.query(TemporalQueries.localTime()) == null;
            if (!losesTime
                    && read.query(type.kind() == ColumnType.Kind.TIME ? LocalTime::from : LocalDate::from) != null) {
                return format;
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw unusable(pattern);
        }
        throw unusable(pattern);
    }

    private static UsageException unusable(String pattern) {
        return new UsageException(
                "'" + pattern
                        + "' does not give a whole value; the letters are yyyy, MM and dd for year, month and day, and HH, mm and ss for hour, minute and second;"
                        + " a date's format may also be day_first, month_first, epoch_seconds, epoch_millis, epoch_micros or excel_days");
    }
}
