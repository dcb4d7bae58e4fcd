package io.lading.engine.validate;

import io.lading.common.convert.ConversionError;
import io.lading.common.convert.Spelling;
import io.lading.common.convert.ValueConverter;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.engine.staging.IncomingRows;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** The numbers that are too large or too precise for their columns. Their rows are rejected, but the sender has counted them in its totals. */
record UnfitNumbers(Session session, IncomingRows rows) {
    /** One with an exponent could fill the memory once it is added to another. */
    private static final int MOST_DIGITS = 400;

    /** By the number of the file. */
    Map<Long, BigDecimal> sums(Column column) {
        int place = rows.load().columns().indexOf(column);
        Column unbounded = new Column(
                column.name(),
                ColumnType.of(ColumnType.Kind.DECIMAL),
                false,
                column.header(),
                0,
                null,
                column.decimalMark(),
                null,
                false,
                column.trim(),
                false,
                column.sensitive());
        Map<Long, BigDecimal> sums = new HashMap<>();
        session.stream(
                Sql.of(
                        "SELECT s._file, {} AS raw_value, s._spellings FROM ({}) s WHERE SUBSTRING(s._faults, {}, 1) IN ({}, {})",
                        rows.text(column.name()),
                        rows.all(false),
                        Sql.number(place + 1L),
                        String.valueOf(ConversionError.OUT_OF_RANGE.letter()),
                        String.valueOf(ConversionError.TOO_PRECISE.letter())),
                row -> Map.entry(
                        row.getLong(1),
                        new ValueConverter(
                                                                rows.load(),
                                                                unbounded,
                                                                rows.zone(),
                                                                rows.dialect()
                                                                        .types()
                                                                        .capacity())
                                                        .convert(row.getString(2), Spelling.in(row.getString(3), place))
                                                instanceof BigDecimal number
                                        && Math.abs((long) number.scale()) <= MOST_DIGITS
                                ? number
                                : BigDecimal.ZERO),
                found -> sums.merge(found.getKey(), found.getValue(), BigDecimal::add));
        return sums;
    }
}
