package io.lading.common.definition.yaml;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Column;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.RejectLimit;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Target;
import io.lading.common.error.UsageException;
import io.lading.common.text.Sha256;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one entry of a pipeline's loads. */
final class LoadReader {
    private static final int DEFAULT_BATCH_ROWS = 500_000;

    /** Staging has two columns for each, and SQL Server's tables have 1,024 at most. */
    private static final int MOST_COLUMNS = 500;

    private static final int LONGEST_COLUMN_NAME_BYTES = 63;
    private static final Pattern RESERVED =
            Pattern.compile("_(row|file|faults|load_batch_id|loaded_at|source_file|source_line|malformed|lading_.*)");
    private static final TableName UNREADABLE = new TableName(null, "?");

    private final Yaml entry;
    private final Yaml into;
    private final OptionsReader options;

    /** Every column so far, by its name in lower case. */
    private final Map<String, String> names = new LinkedHashMap<>();

    LoadReader(Yaml entry, OptionsReader options) {
        this.entry = entry.only(Keys.LOAD);
        this.into = entry.required("into", "{table: dw.orders, mode: append}").only(Keys.TARGET);
        this.options = options;
    }

    Load read(Set<String> parameters, ZoneId zone) {
        Yaml from = entry.required("from", "{files: inbox/*.csv}").only(Keys.SOURCE);
        List<Column> columns = columns();
        Map<String, String> derive = expressions(entry.get("derive"));
        entry.get("derive").entries().values().forEach(this::declare);
        List<Lookup> lookups = entry.get("lookups").entries().values().stream()
                .flatMap(lookup -> lookup(lookup).stream())
                .toList();
        entry.get("lookups").entries().values().forEach(this::declare);
        Target target = target(columns);
        boolean lastWins =
                setting("duplicates").choice("last", "reject").orElse("").equals("last");
        if (lastWins && target.key().isEmpty()) {
            setting("duplicates").problem("'duplicates' needs a 'key' in 'into'");
        }
        String staging = String.join(
                "\n",
                from.canonical(),
                entry.get("columns").canonical(),
                target.key().toString(),
                target.windowColumn(),
                zone.getId());
        String whole = String.join(
                "\n",
                staging,
                entry.get("derive").canonical(),
                entry.get("rules").canonical(),
                entry.get("lookups").canonical(),
                target.table().identity(),
                target.mode().name(),
                String.valueOf(target.allowEmpty()),
                String.valueOf(lastWins));
        return new Load(
                Names.LOAD.of(entry),
                source(from, parameters),
                columns,
                derive,
                expressions(entry.get("rules")),
                lookups,
                setting("max_rejected").as(RejectLimit::parse).orElse(RejectLimit.DEFAULT),
                lastWins,
                setting("batch_rows").integer(1).orElse(DEFAULT_BATCH_ROWS),
                target,
                options.read(entry, setting("connection")),
                Sha256.of(staging),
                Sha256.of(whole));
    }

    /** A setting that may stand on the load or in its 'into'. */
    private Yaml setting(String key) {
        if (entry.get(key).isPresent() && into.get(key).isPresent()) {
            into.get(key).problem("'" + key + "' is given both on the load and in 'into'; keep one");
        }
        return into.get(key).or(entry.get(key)).or(options.defaults().get(key));
    }

    private static FileSource source(Yaml from, Set<String> parameters) {
        Yaml files = from.isPresent() ? from.required("files", "inbox/*.csv") : from.get("files");
        FilePattern pattern = files.as(text -> {
                    FilePattern read = new FilePattern(text);
                    read.check(parameters);
                    return read;
                })
                .orElse(new FilePattern(""));
        return new FileSource(
                pattern,
                from.get("separator").as(LoadReader::separator).orElse(null),
                from.get("encoding").as(LoadReader::encoding).orElse(StandardCharsets.UTF_8),
                from.get("header").flag(true),
                !from.get("quote").choice("none", "\"").orElse("").equals("none"),
                from.get("nulls").items().stream()
                        .flatMap(item -> item.literal().stream())
                        .toList(),
                from.get("pick").choice("newest", "all").orElse("").equals("newest"));
    }

    private static String separator(String written) {
        if (written.isEmpty() || written.matches("(?s).*[\"\\r\\n].*")) {
            throw new UsageException("a separator cannot be empty, or hold a quote or a line end");
        }
        return written.equals("tab") || written.equals("\\t") ? "\t" : written;
    }

    private static Charset encoding(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new UsageException("unknown encoding '" + name + "'; usual ones are utf-8, utf-16 and windows-1252");
        }
    }

    private List<Column> columns() {
        Yaml declared = entry.required("columns", "{order_id: bigint not null}");
        int count = declared.entries().size();
        if (declared.isMapping() && (count == 0 || count > MOST_COLUMNS)) {
            declared.problem("a load takes 1 to " + MOST_COLUMNS + " columns, not " + count);
        }
        declared.entries().values().forEach(this::declare);
        return declared.entries().values().stream().map(ColumnReader::read).toList();
    }

    private void declare(Yaml column) {
        String name = column.key();
        String lower = name.toLowerCase(Locale.ROOT);
        if (name.isBlank() || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_COLUMN_NAME_BYTES) {
            column.problem(
                    "a column's name takes 1 to 63 bytes; choose a shorter one, and give the file's with 'from'");
        } else if (RESERVED.matcher(lower).matches()) {
            column.problem("staging keeps the name '" + name
                    + "' for itself; choose another, and give the file's with 'from'");
        } else if (names.putIfAbsent(lower, name) != null) {
            column.problem("this load already has a column '" + names.get(lower) + "'");
        }
    }

    private String ownColumn(String name) {
        String declared = names.get(name.toLowerCase(Locale.ROOT));
        return declared != null ? declared : Names.known(name, names.values(), "column");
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
                    .forEach((theirs, ours) ->
                            match.put(theirs, ours.as(this::ownColumn).orElse("")));
        } else {
            written.list(this::ownColumn).forEach(shared -> match.put(shared, shared));
        }
        if (written.isPresent()
                && (written.isMapping() ? match.isEmpty() : written.items().isEmpty())) {
            written.problem("'match' needs at least one column");
        }
        if (written.isMapping()) {
            written.entries().keySet().forEach(theirs -> written.required(theirs, "our_column"));
        }
        return lookup.required("table", "dw.dim_customer")
                .as(TableName::parse)
                .map(table -> new Lookup(
                        lookup.key(), table, match, lookup.get("take").text().orElse(lookup.key())));
    }

    private Target target(List<Column> columns) {
        if (!into.isPresent()) {
            return new Target(UNREADABLE, Target.Mode.APPEND, List.of(), null, null, false);
        }
        Target.Mode mode = into.required("mode", "merge")
                .choice("append", "merge", "window")
                .map(name -> Target.Mode.valueOf(name.toUpperCase(Locale.ROOT)))
                .orElse(null);
        Function<String, String> stored = name -> {
            String column = ownColumn(name);
            if (columns.stream().anyMatch(declared -> declared.name().equals(column) && !declared.store())) {
                throw new UsageException("'" + name + "' has store: false, so the target does not hold it");
            }
            return column;
        };
        if (mode == Target.Mode.MERGE && into.get("key").items().isEmpty()) {
            into.problem("mode merge needs a 'key', as in key: [customer_code]");
        }
        if (mode == Target.Mode.WINDOW) {
            into.required("column", "order_date");
        } else if (mode != null) {
            Stream.of(into.get("column"), setting("allow_empty"))
                    .filter(Yaml::isPresent)
                    .forEach(key -> key.problem("'" + key.key() + "' is only for mode window"));
        }
        String windowColumn = into.get("column").as(stored).orElse(null);
        if (columns.stream()
                .anyMatch(column ->
                        column.name().equals(windowColumn) && !column.type().canHoldWindow())) {
            into.get("column").problem("the window's column must be a date, a timestamp or a yyyymmdd integer");
        }
        String surrogate = into.get("surrogate").text().orElse(null);
        if (surrogate != null && names.containsKey(surrogate.toLowerCase(Locale.ROOT))) {
            into.get("surrogate")
                    .problem("the database numbers the surrogate, so it cannot be one of the load's columns");
        }
        return new Target(
                into.required("table", "dw.orders").as(TableName::parse).orElse(UNREADABLE),
                requireNonNullElse(mode, Target.Mode.APPEND),
                into.get("key").list(stored).stream().distinct().toList(),
                surrogate,
                windowColumn,
                setting("allow_empty").flag(false));
    }
}
