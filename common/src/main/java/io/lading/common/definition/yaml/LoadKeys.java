package io.lading.common.definition.yaml;

import io.lading.common.definition.Load;
import java.util.List;
import java.util.stream.Stream;

/** The keys of an entry of a pipeline's loads. */
final class LoadKeys {
    static final Keys ALL = new Keys(TuningKeys.ALL, OptionKeys.ALL, PatternKeys.ALL);

    static final Key<?> FROM =
            ALL.required("from", SourceKeys.ALL.mapping("source"), "{files: inbox/*.csv}", "Where the rows come from.");
    static final Key<?> COLUMNS = ALL.implied(
            "columns",
            Type.TEXT.or(ColumnKeys.ALL.mapping("column")).byName(),
            "those of the table, the query or the Parquet files",
            "Each column's type, or its settings.");
    static final Key<Integer> SHARDS =
            ALL.defaulted("shards", Type.integer(1, Load.MOST_SHARDS), "1", "How many workers may stage it at once.");
    static final Key<?> DERIVE = ALL.optional("derive", Type.ANY_SCALAR.byName(), "Computed columns, as SQL.");
    static final Key<?> RULES =
            ALL.optional("rules", Type.TEXT.byName(), "SQL conditions, which reject a row for which one is false.");
    static final Key<?> LOOKUPS =
            ALL.optional("lookups", LookupKeys.ALL.mapping("lookup").byName(), "Columns taken from dimensions.");
    static final Key<?> INTO =
            ALL.implied("into", TargetKeys.ALL.mapping("target"), "a view of the valid rows", "Where the rows go.");

    private LoadKeys() {}

    /** From the load and from its 'from'. */
    static List<String> patterns(Yaml load, Key<String> key) {
        return Stream.of(load, load.get(FROM.name()))
                .flatMap(holder -> holder.values(key).stream())
                .toList();
    }
}
