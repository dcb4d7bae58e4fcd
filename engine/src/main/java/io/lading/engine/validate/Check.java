package io.lading.engine.validate;

import io.lading.common.convert.ConversionError;
import io.lading.common.database.Sql;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.staging.IncomingRows;
import java.util.ArrayList;
import java.util.List;

/**
 * One kind of fault that SQL finds in a staged row.
 *
 * @param columns the columns that it is about
 * @param failed true for a row that has the fault
 */
record Check(String errorType, List<String> columns, Sql failed, String detail) {
    /** A NULL that another fault has caused is not logged again. */
    static Check missing(IncomingRows rows, String column, String detail) {
        List<Sql> conditions = new ArrayList<>(List.of(Sql.of("{} IS NULL", rows.value(column))));
        conditions.add(rows.load()
                .column(column)
                .map(declared -> Sql.of(
                        "(s._faults IS NULL OR SUBSTRING(s._faults, {}, 1) = {})",
                        Sql.number(rows.load().columns().indexOf(declared) + 1L),
                        String.valueOf(ConversionError.NONE)))
                .orElse(Sql.of("s._faults IS NULL AND NOT {}", rows.has(RowStatus.REJECTED))));
        if (rows.load().isLookup(column)) {
            rows.dimensions().stream()
                    .filter(dimension -> dimension.lookup().name().equals(column))
                    .forEach(dimension -> conditions.add(Sql.of("NOT {}", dimension.missed())));
        }
        return new Check(ConversionError.MISSING.errorType(), List.of(column), Sql.join(" AND ", conditions), detail);
    }
}
