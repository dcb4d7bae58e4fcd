package io.lading.common.definition.yaml;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.RowLimit;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Target;
import io.lading.common.definition.Target.Mode;
import io.lading.common.error.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a load's 'into'.
 *
 * @param setting finds a key that may stand on the load or in its 'into'
 * @param ownColumn spells one of the load's columns as it is declared, or refuses the name
 */
record TargetReader(Yaml entry, Function<String, Yaml> setting, UnaryOperator<String> ownColumn, List<Column> columns) {
    private static final Map<Target.Audit, String> AUDIT_NAMES = Map.of(
            Target.Audit.BATCH_ID,
            "batch_id",
            Target.Audit.CREATED,
            "created_at",
            Target.Audit.MODIFIED,
            "modified_at");

    Target read() {
        Yaml into = entry.get("into");
        Mode mode = Mode.VIEW;
        TableName table = new TableName("staging", entry.key() + Load.VALID_VIEW);
        if (into.isPresent()) {
            table = into.required("table", "dw.orders").as(TableName::parse).orElse(table);
            mode = into.required("mode", "merge")
                    .choice("append", "merge", "history", "window", "replace")
                    .map(name -> Mode.valueOf(name.toUpperCase(Locale.ROOT)))
                    .orElse(null);
        }
        if (mode != null) {
            checkKeysOf(mode, into);
        }
        String windowColumn = into.get("column").as(this::stored).orElse(null);
        if (hasType(windowColumn, type -> !type.canHoldWindow())) {
            into.get("column").problem("the window's column must be a date, a timestamp or a yyyymmdd integer");
        }
        String effective = into.get("effective").as(this::stored).orElse(null);
        if (hasType(effective, type -> !type.isMoment())) {
            into.get("effective").problem("the effective column must be a date or a timestamp");
        }
        List<String> key =
                setting.apply("key").list(this::stored).stream().distinct().toList();
        if (effective != null && key.contains(effective)) {
            into.get("effective").problem("the effective column tells one key's versions apart; take it out of 'key'");
        }
        return new Target(
                table,
                requireNonNullElse(mode, Mode.APPEND),
                key,
                into.get("surrogate").text().orElse(null),
                windowColumn,
                setting.apply("allow_empty").flag(false),
                setting.apply("atomic").flag(false),
                into.get("track").list(this::stored),
                effective,
                setting.apply("deletes")
                        .choice("remove", "inactive")
                        .map(name -> Target.Deletes.valueOf(name.toUpperCase(Locale.ROOT)))
                        .orElse(Target.Deletes.NONE),
                setting.apply("max_deleted").as(RowLimit::parse).orElse(null),
                audit(setting.apply("audit")));
    }

    private void checkKeysOf(Mode mode, Yaml into) {
        boolean byKey = mode == Mode.MERGE || mode == Mode.HISTORY;
        boolean deletes = setting.apply("deletes").isPresent();
        if (byKey && setting.apply("key").items().isEmpty()) {
            into.problem("mode " + mode.name().toLowerCase(Locale.ROOT) + " needs a 'key', as in key: [customer_code]");
        }
        if (mode == Mode.WINDOW) {
            into.required("column", "order_date");
        }
        if (mode == Mode.REPLACE
                && into.get("surrogate").isPresent()
                && setting.apply("key").items().isEmpty()) {
            into.problem("with a surrogate, mode replace needs a 'key', or each run would number the rows anew");
        }
        if (deletes && into.get("effective").isPresent()) {
            setting.apply("deletes")
                    .problem(
                            "'deletes' cannot go with 'effective', since a delete has no effective time; load an end date or a status instead");
        }
        allow("column", mode == Mode.WINDOW, "mode window");
        allow("track effective", mode == Mode.HISTORY, "mode history");
        allow("deletes", byKey, "the modes merge and history");
        allow("max_deleted", deletes || mode == Mode.REPLACE, "mode replace and loads with 'deletes'");
        allow(
                "allow_empty",
                deletes || mode == Mode.REPLACE || mode == Mode.WINDOW,
                "the modes window and replace, and loads with 'deletes'");
        allow("audit atomic", mode != Mode.VIEW, "a load with 'into'");
    }

    private void allow(String keys, boolean allowed, String where) {
        Stream.of(keys.split(" ", -1))
                .map(setting)
                .filter(key -> !allowed && key.isPresent())
                .forEach(key -> key.problem("'" + key.key() + "' is only for " + where));
    }

    private static Map<Target.Audit, String> audit(Yaml audit) {
        Map<Target.Audit, String> names = new TreeMap<>();
        if (audit.isMapping()) {
            audit.only(Keys.AUDIT);
            AUDIT_NAMES.keySet().forEach(role -> audit.get(role.name().toLowerCase(Locale.ROOT))
                    .text()
                    .ifPresent(name -> names.put(role, name)));
        } else if (audit.flag(false)) {
            names.putAll(AUDIT_NAMES);
        }
        return names;
    }

    private boolean hasType(@Nullable String name, Predicate<ColumnType> test) {
        return columns.stream().anyMatch(column -> column.name().equals(name) && test.test(column.type()));
    }

    private String stored(String name) {
        String column = ownColumn.apply(name);
        if (columns.stream().anyMatch(declared -> declared.name().equals(column) && !declared.store())) {
            throw new UsageException("'" + name + "' has store: false, so the target does not hold it");
        }
        return column;
    }
}
