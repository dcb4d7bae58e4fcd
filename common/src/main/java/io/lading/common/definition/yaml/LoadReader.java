package io.lading.common.definition.yaml;

import io.lading.common.definition.Column;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.LoadAlerts;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.RowLimit;
import io.lading.common.definition.Source;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Target;
import io.lading.common.text.Sha256;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a pipeline's loads. */
final class LoadReader {
    private static final int DEFAULT_BATCH_ROWS = 500_000;

    private final Yaml entry;
    private final Yaml into;
    private final OptionsReader options;
    /** Every column so far, by its name in lower case. */
    private final Map<String, String> names = new LinkedHashMap<>();

    LoadReader(Yaml entry, OptionsReader options) {
        this.entry = entry.only(Keys.LOAD);
        this.into = entry.get("into").only(Keys.TARGET);
        this.options = options;
    }

    Load read(Set<String> parameters, ZoneId zone) {
        Yaml from = entry.required("from", "{files: inbox/*.csv}");
        Source source = new SourceReader(from, parameters, options.connections()).read();
        List<Column> columns = columns(source);
        Map<String, String> derive = expressions(entry.get("derive"));
        entry.get("derive").entries().values().forEach(this::declare);
        List<Lookup> lookups = entry.get("lookups").entries().values().stream()
                .flatMap(lookup -> lookup(lookup).stream())
                .toList();
        entry.get("lookups").entries().values().forEach(this::declare);
        Target target = new TargetReader(entry, this::setting, this::ownColumn, columns).read();
        Stream.concat(Stream.ofNullable(target.surrogate()), target.managedColumns().stream())
                .filter(name -> names.containsKey(name.toLowerCase(Locale.ROOT)))
                .forEach(name ->
                        into.problem("'" + name + "' is filled for you, so it cannot be one of the load's columns"));
        boolean changeFeed = source instanceof DatabaseSource database && database.isChangeFeed();
        boolean lastWins =
                setting("duplicates").choice("last", "reject").orElse("").equals("last");
        if (entry.get("lineage").or(into.get("lineage")).flag(false)
                && target.key().isEmpty()) {
            setting("lineage").problem("row lineage needs a 'key' in 'into'");
        }
        if (lastWins && target.key().isEmpty()) {
            setting("duplicates").problem("'duplicates' needs a 'key' in 'into'");
        }
        if (source instanceof DatabaseSource database) {
            checkIncrement(database, target, from);
        }
        boolean retry = setting("rejects").choice("retry", "keep").orElse("").equals("retry");
        if (retry && (lookups.isEmpty() || changeFeed)) {
            setting("rejects").problem("rejects: retry is for loads that have lookups and read no change feed");
        }
        if (retry && target.key().isEmpty() && from.get("watermark").isPresent()) {
            setting("rejects")
                    .problem("with a watermark, rejects: retry needs a 'key', since a row may come both ways");
        }
        String staging = String.join(
                "\n",
                from.canonical(),
                entry.get("columns").canonical(),
                target.rowKey().toString(),
                target.windowColumn(),
                zone.getId());
        String whole = String.join(
                "\n",
                staging,
                entry.get("derive").canonical(),
                entry.get("rules").canonical(),
                entry.get("lookups").canonical(),
                target.table().identity(),
                List.of(target.mode(), target.allowEmpty(), target.track(), target.deletes(), lastWins)
                        .toString());
        return new Load(
                Names.LOAD.of(entry),
                source,
                columns,
                derive,
                expressions(entry.get("rules")),
                lookups,
                checks(setting("checks")),
                setting("max_rejected").as(RowLimit::parse).orElse(RowLimit.parse("5%")),
                retry,
                lastWins || changeFeed,
                setting("batch_rows").integer(1).orElse(DEFAULT_BATCH_ROWS),
                shards(source, target),
                target,
                options.read(entry, setting("connection")),
                new LoadAlerts(alertLimit("alert_row_change", "40%"), alertLimit("alert_rejected", "1%")),
                setting("lineage").flag(true) && !target.key().isEmpty(),
                Sha256.of(staging),
                Sha256.of(whole));
    }

    /** Within the limit, whatever is written. */
    static int shardsOf(Yaml load) {
        return Math.min(
                Load.MOST_SHARDS,
                load.get("shards")
                        .text()
                        .map(text -> NumberUtils.toInt(text, 1))
                        .orElse(1));
    }

    private int shards(Source source, Target target) {
        Yaml written = entry.get("shards");
        int shards = written.integer(1, Load.MOST_SHARDS).orElse(1);
        if (shards > 1 && source instanceof DatabaseSource database) {
            if (database.isChangeFeed()) {
                written.problem("a change feed is read in one go, to be consistent, so it cannot have 'shards'");
            } else if (target.key().isEmpty() && database.increment() instanceof DatabaseSource.Everything) {
                written.problem("'shards' splits a table by its 'key' or its 'watermark', so it needs one");
            }
        }
        return Math.min(shards, Load.MOST_SHARDS);
    }

    /** A setting that may stand on the load or in its 'into'. */
    private Yaml setting(String key) {
        if (entry.get(key).isPresent() && into.get(key).isPresent()) {
            into.get(key).problem("'" + key + "' is given both on the load and in 'into'; keep one");
        }
        return into.get(key).or(entry.get(key)).or(options.defaults().get(key));
    }

    private @Nullable RowLimit alertLimit(String key, String fallback) {
        Yaml written = setting(key);
        return written.text().equals(Optional.of("off"))
                ? null
                : written.as(RowLimit::parse).orElse(RowLimit.parse(fallback));
    }

    private static void checkIncrement(DatabaseSource source, Target target, Yaml from) {
        if (source.increment() instanceof DatabaseSource.Everything) {
            return;
        }
        if (target.mode() == Target.Mode.WINDOW || target.mode() == Target.Mode.REPLACE) {
            from.problem("the modes window and replace need a complete extract, not only what has changed");
        } else if (source.isChangeFeed()
                && target.mode() != Target.Mode.MERGE
                && target.mode() != Target.Mode.HISTORY) {
            from.problem("a change feed needs the mode merge or history, with a 'key'");
        } else if (!source.isChangeFeed() && target.deletes() != Target.Deletes.NONE) {
            from.get("watermark").problem("a watermark shows no deleted rows, so it cannot go with 'deletes'");
        } else if (from.get("overlap").isPresent() && target.key().isEmpty()) {
            from.get("overlap").problem("'overlap' reads rows again, so it needs a 'key'");
        }
    }

    private List<Column> columns(Source source) {
        Yaml declared = source instanceof DatabaseSource
                ? entry.get("columns")
                : entry.required("columns", "{order_id: bigint not null}");
        int count = declared.entries().size();
        if (declared.isMapping() && (count == 0 || count > Load.MOST_COLUMNS)) {
            declared.problem("a load takes 1 to " + Load.MOST_COLUMNS + " columns, not " + count);
        }
        declared.entries().values().forEach(this::declare);
        return declared.entries().values().stream().map(ColumnReader::read).toList();
    }

    private void declare(Yaml column) {
        column.checked(() -> Column.checkName(column.key())).ifPresent(name -> {
            String earlier = names.putIfAbsent(name.toLowerCase(Locale.ROOT), name);
            if (earlier != null) {
                column.problem("this load already has a column '" + earlier + "'");
            }
        });
    }

    /** Without declared columns, only the source can tell whether a name is right. */
    private String ownColumn(String name) {
        String declared = names.get(name.toLowerCase(Locale.ROOT));
        return declared != null
                ? declared
                : entry.get("columns").isPresent() ? Names.known(name, names.values(), "column") : name;
    }

    private static Map<String, String> checks(Yaml written) {
        if (written.isMapping()) {
            return expressions(written);
        }
        Map<String, String> checks = new LinkedHashMap<>();
        written.list(text -> text).forEach(text -> checks.put(String.valueOf(checks.size() + 1), text));
        return checks;
    }

    private static Map<String, String> expressions(Yaml mapping) {
        Map<String, String> expressions = new LinkedHashMap<>();
        mapping.entries().forEach((name, sql) -> {
            if (!sql.isPresent() || name.length() > Load.LONGEST_RULE_NAME) {
                sql.problem(
                        "'" + name
                                + "' needs a name of up to 128 characters and a SQL expression; inside { }, quote an expression that holds a comma");
            }
            sql.text().ifPresent(text -> expressions.put(name, text));
        });
        return expressions;
    }

    private Optional<Lookup> lookup(Yaml lookup) {
        Yaml written = lookup.only(Keys.LOOKUP).required("match", "[customer_code]");
        Map<String, String> match = new LinkedHashMap<>();
        if (written.isMapping()) {
            written.entries()
                    .keySet()
                    .forEach(theirs -> match.put(
                            theirs,
                            written.required(theirs, "our_column")
                                    .as(this::ownColumn)
                                    .orElse("")));
        } else {
            written.list(this::ownColumn).forEach(shared -> match.put(shared, shared));
        }
        if (written.isPresent()
                && (written.isMapping() ? match.isEmpty() : written.items().isEmpty())) {
            written.problem("'match' needs at least one column");
        }
        String take = lookup.get("take").text().orElse(lookup.key());
        Lookup.Missing missing =
                lookup.get("missing").choice(Lookup.Missing.class).orElse(Lookup.Missing.REJECT);
        String asOf = lookup.get("as_of").as(this::ownColumn).orElse(null);
        return lookup.required("table", "dw.dim_customer")
                .as(TableName::parse)
                .map(table -> new Lookup(lookup.key(), table, match, take, missing, asOf));
    }
}
