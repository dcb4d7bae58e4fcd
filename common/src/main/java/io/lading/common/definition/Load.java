package io.lading.common.definition;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Files into a table.
 *
 * @param stagingHash of what decides the staged rows
 * @param hash of all that decides the rows in the target
 */
public record Load(
        String name,
        FileSource source,
        List<Column> columns,
        Map<String, String> derive,
        Map<String, String> rules,
        List<Lookup> lookups,
        RejectLimit maxRejected,
        boolean lastDuplicateWins,
        long batchRows,
        Target target,
        StepOptions options,
        String stagingHash,
        String hash) {

    public static final int LONGEST_RULE_NAME = 128;

    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    public boolean isLookup(String columnName) {
        return lookups.stream().anyMatch(lookup -> lookup.name().equals(columnName));
    }

    /** The columns that the target receives: declared, derived and looked up. */
    public List<String> storedColumns() {
        List<String> names = new ArrayList<>();
        columns.stream().filter(Column::store).forEach(column -> names.add(column.name()));
        names.addAll(derive.keySet());
        lookups.forEach(lookup -> names.add(lookup.name()));
        return names;
    }

    /** Whether a row without a value here is rejected. */
    public boolean requires(String columnName) {
        return column(columnName).map(Column::notNull).orElse(false)
                || target.key().contains(columnName)
                || columnName.equals(target.windowColumn());
    }
}
