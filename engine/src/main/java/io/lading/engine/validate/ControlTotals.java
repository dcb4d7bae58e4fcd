package io.lading.engine.validate;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.ForeignWords;
import io.lading.common.database.Sql;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourcePart;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.Staging;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds each file against the row count and the totals in its control file. */
record ControlTotals(Staging staging, IncomingRows rows) {
    private static final Pattern ENTRY = Pattern.compile(
            "\\s*(?:\"?([^=:,;|\\t\"]+?)\"?\\s*[=:,;|\\t]\\s*)?\"?([+-]?\\d{1,38}(?:\\.\\d{1,18})?)\"?\\s*,?\\s*");
    private static final Set<String> ROW_COUNT = Set.of("rows", "rowcount", "count", "records", "recordcount");

    /** Returns what the user should know of lines that it could not check. */
    List<String> check(List<SourcePart> parts) {
        List<String> notes = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            String control = parts.get(i).control();
            if (control != null) {
                check(parts.get(i).name(), i + 1, control).ifPresent(notes::add);
            }
        }
        return notes;
    }

    private Optional<String> check(String file, int number, String control) {
        Sql ofFile = Sql.of("SELECT s.* FROM ({}) s WHERE s._file = {}", rows.all(false), number);
        List<String> passedOver = new ArrayList<>();
        int checked = 0;
        for (String line : control.lines()
                .filter(text -> !text.isBlank() && !text.startsWith("#"))
                .toList()) {
            Matcher entry = ENTRY.matcher(line);
            String name = entry.matches() ? Column.normalize(requireNonNullElse(entry.group(1), "rows")) : "";
            Optional<Column> column = rows.load().columns().stream()
                    .filter(each -> each.type().isNumeric()
                            && Stream.of(each.name(), each.header())
                                    .map(Column::normalize)
                                    .anyMatch(own -> name.matches("(sum|total)?" + Pattern.quote(own))))
                    .findFirst();
            if (!ROW_COUNT.contains(name) && column.isEmpty()) {
                passedOver.add(rows.load().hasSensitiveColumn() ? ForeignWords.opening(line.strip()) : line.strip());
                continue;
            }
            BigDecimal promised = new BigDecimal(entry.group(2));
            BigDecimal found = ROW_COUNT.contains(name)
                    ? BigDecimal.valueOf(staging.count(ofFile))
                    : total(column.orElseThrow(), number, ofFile, promised);
            if (found.compareTo(promised) != 0) {
                boolean masked =
                        !ROW_COUNT.contains(name) && column.orElseThrow().sensitive();
                throw new LadingException(
                        ErrorCode.CONTROL_TOTAL_MISMATCH,
                        file + " does not match its control file, which says '"
                                + (masked ? entry.group(1) + "=" + Column.MASK : line.strip())
                                + "': the file gives " + (masked ? "another total" : found.toPlainString())
                                + ". A value that cannot be read counts as 0. Nothing was loaded.");
            }
            checked++;
        }
        if (checked == 0) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    "The control file of " + file
                            + " has neither a line like rows=830, nor one like amount=64942.69 for a numeric column.");
        }
        return passedOver.stream()
                .findFirst()
                .map(line -> "Not checked in the control file of " + file + ": " + line + ".");
    }

    private BigDecimal total(Column column, long number, Sql ofFile, BigDecimal promised) {
        boolean approximate = column.type().kind() == ColumnType.Kind.DOUBLE;
        Sql sum = approximate
                ? Sql.of("SUM({})", rows.value(column.name()))
                : Sql.of(
                        "SUM(CAST({} AS decimal(38, {})))",
                        rows.value(column.name()),
                        Sql.number(column.type().scale()));
        BigDecimal total = staging.session()
                .first(
                        Sql.of("SELECT COALESCE({}, 0) AS total FROM ({}) s", sum, ofFile),
                        row -> new BigDecimal(row.text("total")))
                .orElseThrow()
                .add(new UnfitNumbers(staging.session(), rows).sums(column).getOrDefault(number, BigDecimal.ZERO));
        return approximate ? total.setScale(promised.scale(), RoundingMode.HALF_UP) : total;
    }
}
