package io.lading.engine.months;

import io.lading.engine.support.Warehouse;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Compares the target with the model. For a history, the model's versions are the states that completed runs have seen. */
final class TargetCheck {
    private final Scenario scenario;
    private final Warehouse warehouse;
    private final List<String> closedVersions = new ArrayList<>();
    private List<Row> current = List.of();

    TargetCheck(Scenario scenario, Warehouse warehouse) {
        this.scenario = scenario;
        this.warehouse = warehouse;
    }

    void targetIsNew() {
        closedVersions.clear();
        current = List.of();
    }

    /** Every column of every row. */
    List<String> snapshot() {
        return rows("SELECT * FROM items");
    }

    /** What an operator does about the rows of an abandoned load. */
    void deleteWhatNoRunCompleted() {
        Set<String> loaded = current.stream().map(Row::toString).collect(Collectors.toSet());
        rows("SELECT id, word FROM items").stream()
                .filter(row -> !loaded.contains(row))
                .forEach(row -> warehouse.execute("DELETE FROM items WHERE CONCAT(id, '|', word) = '" + row + "'"));
    }

    void mustHold(List<Row> rows) {
        Set<String> kept = rows.stream().map(Row::toString).collect(Collectors.toSet());
        current.stream().map(Row::toString).filter(row -> !kept.contains(row)).forEach(closedVersions::add);
        current = rows;
        List<String> expected = rows.stream().map(Row::toString).toList();
        if (!scenario.keepsVersions) {
            same("rows", expected, rows("SELECT id, word FROM items"));
            return;
        }
        same("versions that overlap or run backwards", List.of(), rows("""
                SELECT id, word FROM (SELECT id, word, valid_from, valid_to, LEAD(valid_from) OVER (PARTITION BY id ORDER BY valid_from) AS next_from FROM items) v
                WHERE valid_to < valid_from OR next_from < valid_to OR (next_from IS NOT NULL AND valid_to IS NULL)"""));
        if (scenario.rule == Scenario.Rule.EFFECTIVE) {
            same(
                    "changes",
                    changes(rows),
                    changes(rows("SELECT id, word, valid_from FROM items").stream()
                            .map(TargetCheck::version)
                            .toList()));
        } else {
            same(
                    "current versions",
                    expected,
                    rows("SELECT id, word FROM items WHERE is_current = «true|1» AND valid_to IS NULL"));
            same(
                    "closed versions",
                    closedVersions,
                    rows("SELECT id, word FROM items WHERE is_current = «false|0» AND valid_to IS NOT NULL"));
        }
    }

    static void same(String what, List<String> expected, List<String> found) {
        List<String> extra = new ArrayList<>(found);
        List<String> missing =
                expected.stream().filter(row -> !extra.remove(row)).toList();
        if (!missing.isEmpty() || !extra.isEmpty()) {
            throw new AssertionError(StringUtils.abbreviate(
                    what + ": " + missing.size() + " missing, " + extra.size() + " extra: " + missing + " " + extra,
                    400));
        }
    }

    private static Row version(String row) {
        List<String> values = List.of(row.split("\\|", -1));
        long day = ChronoUnit.DAYS.between(
                LocalDate.parse(Row.date(0)), LocalDate.parse(values.get(2).substring(0, 10)));
        return new Row(Integer.parseInt(values.get(0)), values.get(1), (int) day);
    }

    /** Each key's first value, and each later one with its day. */
    private static List<String> changes(List<Row> versions) {
        Map<Integer, String> last = new HashMap<>();
        List<String> changes = new ArrayList<>();
        for (Row row : versions.stream().sorted(Comparator.comparing(Row::day)).toList()) {
            String before = last.put(row.id(), row.word());
            if (!row.word().equals(before)) {
                changes.add(row + (before == null ? "" : " from day " + row.day()));
            }
        }
        return changes;
    }

    private List<String> rows(String query) {
        return warehouse.has("items") ? warehouse.rows(query) : List.of();
    }
}
