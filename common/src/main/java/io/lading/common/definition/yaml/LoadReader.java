package io.lading.common.definition.yaml;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.ApiPaging;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.Column;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.LoadAlerts;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.Safeguards;
import io.lading.common.definition.Source;
import io.lading.common.definition.Target;
import io.lading.common.text.Durations;
import io.lading.common.text.Sha256;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a pipeline's loads. */
final class LoadReader {
    private final Yaml entry;
    private final Yaml into;
    private final OptionsReader options;
    private final Layers settings = this::holderOf;
    /** Every column so far, by its name in lower case. */
    private final Map<String, String> names = new LinkedHashMap<>();

    LoadReader(Yaml entry, OptionsReader options) {
        this.entry = entry.only(LoadKeys.ALL);
        this.into = entry.get(LoadKeys.INTO).only(TargetKeys.ALL);
        this.options = options;
    }

    Load read(Set<String> parameters, ZoneId zone, DatabaseSource.@Nullable Member member) {
        Yaml from = entry.get(LoadKeys.FROM);
        Source source = new SourceReader(entry, from, parameters, options, member).read();
        List<Column> columns = columns(source);
        Map<String, String> derive = expressions(entry.get(LoadKeys.DERIVE));
        entry.get(LoadKeys.DERIVE).entries().values().forEach(this::declare);
        List<Lookup> lookups = entry.get(LoadKeys.LOOKUPS).entries().values().stream()
                .flatMap(lookup -> lookup(lookup).stream())
                .toList();
        entry.get(LoadKeys.LOOKUPS).entries().values().forEach(this::declare);
        Target target = new TargetReader(entry, settings, this::ownColumn, columns).read();
        Stream.concat(Stream.ofNullable(target.surrogate()), target.managedColumns().stream())
                .filter(name -> names.containsKey(name.toLowerCase(Locale.ROOT)))
                .forEach(name ->
                        into.problem("'" + name + "' is filled for you, so it cannot be one of the load's columns"));
        boolean changeFeed = source.isChangeFeed();
        boolean lastWins = settings.value(TuningKeys.DUPLICATES) == TuningKeys.Duplicates.LAST;
        if ((entry.has(TuningKeys.LINEAGE) ? entry : into)
                        .read(TuningKeys.LINEAGE)
                        .orElse(false)
                && target.key().isEmpty()) {
            settings.get(TuningKeys.LINEAGE).problem("row lineage needs a 'key' in 'into'");
        }
        if (lastWins && target.key().isEmpty()) {
            settings.get(TuningKeys.DUPLICATES).problem("'duplicates' needs a 'key' in 'into'");
        }
        checkIncrement(source, target, from);
        if (source instanceof ApiSource api) {
            ApiReader.check(api, entry, columns, target);
        }
        checkOrder(source, target, from);
        boolean retry = settings.value(TuningKeys.REJECTS) == TuningKeys.Rejects.RETRY;
        if (retry && lookups.isEmpty()) {
            settings.get(TuningKeys.REJECTS).problem("rejects: retry is for loads that have lookups");
        }
        String staging = stagingText(source, target, zone);
        String whole = String.join(
                "\n",
                staging,
                entry.get(LoadKeys.DERIVE).canonical(),
                entry.get(LoadKeys.RULES).canonical(),
                entry.get(LoadKeys.LOOKUPS).canonical(),
                target.table().identity(),
                // Ledgers hold this hash, so its words never change.
                List.of(
                                target.mode(),
                                target.allowEmpty(),
                                target.track(),
                                target.deletes() == Target.Deletes.IGNORE ? "NONE" : target.deletes(),
                                lastWins)
                        .toString());
        return new Load(
                Names.LOAD.of(entry),
                source,
                columns,
                derive,
                expressions(entry.get(LoadKeys.RULES)),
                lookups,
                checks(settings.get(TuningKeys.CHECKS)),
                settings.value(TuningKeys.MAX_REJECTED),
                retry,
                // A row that changes while an API is read may come twice.
                lastWins
                        || changeFeed
                        || (source instanceof ApiSource api
                                && api.paging().kind() != ApiPaging.Kind.NONE
                                && !target.key().isEmpty()),
                settings.value(TuningKeys.BATCH_ROWS),
                shards(source, target),
                target,
                options.read(entry, settings.get(OptionKeys.CONNECTION)),
                new LoadAlerts(
                        settings.value(TuningKeys.ALERT_ROW_CHANGE).orElse(null),
                        settings.value(TuningKeys.ALERT_REJECTED).orElse(null)),
                settings.value(TuningKeys.LINEAGE) && !target.key().isEmpty(),
                safeguards(),
                Sha256.of(staging),
                Sha256.of(whole));
    }

    /** All that decides what its staged rows are. */
    private String stagingText(Source source, Target target, ZoneId zone) {
        return String.join(
                "\n",
                entry.get(LoadKeys.FROM).canonical()
                        + (source instanceof ApiSource api ? requireNonNullElse(api.body(), "") : "")
                        + entry.present(PatternKeys.ALL.list()).stream()
                                .map(Yaml::canonical)
                                .collect(Collectors.joining()),
                entry.get(LoadKeys.COLUMNS).canonical(),
                target.rowKey().toString(),
                target.windowColumn(),
                zone.getId());
    }

    private Safeguards safeguards() {
        Yaml undo = settings.get(TuningKeys.UNDO);
        Duration verify = settings.value(TuningKeys.VERIFY).orElse(null);
        if (undo.isMapping()) {
            undo.only(TuningKeys.UndoKeys.ALL);
            return new Safeguards(
                    undo.value(TuningKeys.UndoKeys.KEEP), undo.value(TuningKeys.UndoKeys.MAX_ROWS), verify);
        }
        Duration usual = TuningKeys.UndoKeys.KEEP.defaultValue();
        Optional<Duration> kept = undo.as(text -> text.matches("(?i)false|off")
                        ? Optional.<Duration>empty()
                        : Optional.of(text.equalsIgnoreCase("true") ? usual : Durations.parse(text)))
                .orElse(Optional.of(usual));
        return new Safeguards(kept.orElse(null), TuningKeys.UndoKeys.MAX_ROWS.defaultValue(), verify);
    }

    /** Within the limit, whatever is written. */
    static int shardsOf(Yaml load) {
        return Math.min(
                Load.MOST_SHARDS,
                load.get(LoadKeys.SHARDS)
                        .text()
                        .map(text -> NumberUtils.toInt(text, 1))
                        .orElse(LoadKeys.SHARDS.defaultValue()));
    }

    private int shards(Source source, Target target) {
        Yaml written = entry.get(LoadKeys.SHARDS);
        int shards = entry.value(LoadKeys.SHARDS);
        if (!written.isPresent() && entry.entries().containsKey(written.key())) {
            written.problem("'shards' needs a number, as in shards: 4");
        }
        if (shards > 1 && source instanceof ApiSource) {
            written.problem("each page of an API leads to the next, so it cannot have 'shards'");
        }
        if (shards > 1 && source instanceof DatabaseSource database) {
            if (database.isChangeFeed()) {
                written.problem("a change feed is read in one go, to be consistent, so it cannot have 'shards'");
            } else if (target.key().isEmpty() && database.increment() instanceof DatabaseSource.Everything) {
                written.problem("'shards' splits a table by its 'key' or its 'watermark', so it needs one");
            }
        }
        return Math.min(shards, Load.MOST_SHARDS);
    }

    /** A setting may stand on the load or in its 'into'. */
    private Yaml holderOf(Key<?> key) {
        if (entry.has(key) && into.has(key)) {
            into.get(key).problem("'" + key.name() + "' is given both on the load and in 'into'; keep one");
        }
        return into.has(key) ? into : entry.has(key) ? entry : options.defaults();
    }

    private void checkOrder(Source source, Target target, Yaml from) {
        if (source.deliveries().order() != null
                && (target.key().isEmpty()
                        || target.mode().replaces() != Target.Scope.NOTHING
                        || target.deletes() != Target.Deletes.IGNORE
                        || target.mode().onChange() == Target.OnChange.NOTHING)) {
            from.get(SourceKeys.ORDER).problem("'order' is for the modes merge and history, without 'deletes'");
        }
        source.deliveries().orderColumn().ifPresent(column -> from.get(SourceKeys.ORDER)
                .as(this::ownColumn));
    }

    private void checkIncrement(Source source, Target target, Yaml from) {
        if (source.positionKind().isEmpty()) {
            return;
        }
        if (target.mode().replaces() != Target.Scope.NOTHING) {
            from.problem("the modes window and replace need a complete extract, not only what has changed");
        } else if (source.isChangeFeed() && target.mode().onChange() == Target.OnChange.NOTHING) {
            from.problem("a change feed needs the mode merge or history, with a 'key'");
        } else if (!source.isChangeFeed()
                && target.deletes() != Target.Deletes.IGNORE
                && Stream.of(LoadKeys.DERIVE, LoadKeys.LOOKUPS)
                        .flatMap(made -> entry.get(made).entries().keySet().stream())
                        .anyMatch(target.key()::contains)) {
            from.get(SourceKeys.WATERMARK)
                    .problem(
                            "'deletes' compares keys without reading rows here, so the key cannot be derived or looked up; compute it in a 'query'");
        } else if (from.has(SourceKeys.OVERLAP) && target.key().isEmpty()) {
            from.get(SourceKeys.OVERLAP).problem("'overlap' reads rows again, so it needs a 'key'");
        }
    }

    private List<Column> columns(Source source) {
        Yaml declared =
                source instanceof DatabaseSource || (source instanceof FileSource typed && typed.hasOwnColumns())
                        ? entry.get(LoadKeys.COLUMNS)
                        : entry.required(LoadKeys.COLUMNS, "{order_id: bigint not null}");
        int count = declared.entries().size();
        if (declared.isMapping() && (count == 0 || count > Load.MOST_COLUMNS)) {
            declared.problem("a load takes 1 to " + Load.MOST_COLUMNS + " columns, not " + count);
        }
        declared.entries().values().forEach(this::declare);
        List<Column> read = declared.entries().values().stream()
                .map(ColumnReader::read)
                .map(column -> source instanceof DatabaseSource database
                                && Stream.of(column.name(), column.header()).anyMatch(database.sensitive()::match)
                        ? column.asSensitive()
                        : column)
                .toList();
        // It is the source's field that is sensitive, under whatever name it is read.
        boolean byPlace = source instanceof FileSource files
                && !files.header()
                && read.stream().allMatch(column -> column.header().equals(column.name()));
        ToIntFunction<Column> place = column -> column.position() > 0 ? column.position() : read.indexOf(column) + 1;
        BiPredicate<Column, Column> share =
                byPlace ? (one, other) -> place.applyAsInt(one) == place.applyAsInt(other) : Column::mayShareField;
        return read.stream()
                .map(column -> read.stream().anyMatch(other -> other.sensitive() && share.test(other, column))
                        ? column.asSensitive()
                        : column)
                .toList();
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
                : entry.has(LoadKeys.COLUMNS) ? Names.known(name, names.values(), "column") : name;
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
        Yaml written = lookup.only(LookupKeys.ALL).get(LookupKeys.MATCH);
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
        String take = lookup.read(LookupKeys.TAKE).orElse(lookup.key());
        Lookup.Missing missing = lookup.value(LookupKeys.MISSING);
        String asOf = lookup.get(LookupKeys.AS_OF).as(this::ownColumn).orElse(null);
        return lookup.read(LookupKeys.TABLE).map(table -> new Lookup(lookup.key(), table, match, take, missing, asOf));
    }
}
