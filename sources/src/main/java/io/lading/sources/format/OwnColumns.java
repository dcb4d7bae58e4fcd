package io.lading.sources.format;

import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.Widening;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.sources.blob.Contents;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.schema.Type;

/** The columns of a load that declares none, from its Parquet files. */
public final class OwnColumns {
    private OwnColumns() {}

    /**
     * All that any of the files has, each in a type that holds every file's values.
     *
     * @param last the load's so far, which give the order and the least types, and which stay if there are no files
     */
    public static List<Column> of(Contents store, List<String> files, List<Column> last) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (String name : files) {
            of(store, name)
                    .forEach(column -> columns.merge(
                            column.name().toLowerCase(Locale.ROOT),
                            column,
                            (earlier, later) -> Column.plain(
                                    earlier.name(),
                                    Widening.of(earlier.type(), later.type())
                                            .orElseThrow(
                                                    () -> new LadingException(
                                                            ErrorCode.SOURCE_MISMATCH,
                                                            "The column " + later.name() + " has another type in "
                                                                    + name
                                                                    + " than in the files before it. Declare the load's 'columns'.")),
                                    false,
                                    true)));
        }
        if (columns.size() > Load.MOST_COLUMNS) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "The files have more than " + Load.MOST_COLUMNS
                            + " columns. Declare those that are wanted in 'columns'.");
        }
        List<Column> ordered = new ArrayList<>();
        last.forEach(old -> Optional.ofNullable(columns.remove(old.name().toLowerCase(Locale.ROOT)))
                .ifPresent(column -> ordered.add(Column.plain(
                        column.name(), Widening.of(old.type(), column.type()).orElse(column.type()), false, true))));
        ordered.addAll(columns.values());
        return files.isEmpty() ? last : ordered;
    }

    private static List<Column> of(Contents store, String name) {
        try (ParquetFile file = new ParquetFile(store, name, null)) {
            List<Type> fields = file.schema().getFields();
            if (fields.stream()
                            .map(field -> field.getName().toLowerCase(Locale.ROOT))
                            .distinct()
                            .count()
                    < fields.size()) {
                throw file.refusal(
                        "has two columns whose names differ only in case. Declare the load's 'columns', with 'from'.");
            }
            return fields.stream()
                    .map(field ->
                            Column.plain(Column.checkName(field.getName()), ParquetValues.typeOf(field), false, true))
                    .toList();
        }
    }
}
