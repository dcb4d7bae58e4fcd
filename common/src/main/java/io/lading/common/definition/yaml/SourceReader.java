package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.DeliveryRules;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.NamePatterns;
import io.lading.common.definition.Source;
import io.lading.common.error.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a load's 'from'. */
record SourceReader(
        Yaml load, Yaml from, Set<String> parameters, OptionsReader options, DatabaseSource.@Nullable Member member) {
    Source read() {
        from.only(SourceKeys.ALL);
        if (from.isMapping() && from.present(SourceKeys.KINDS.list()).size() != 1) {
            from.problem("'from' needs exactly one of " + Key.listed(SourceKeys.KINDS.list()));
        }
        boolean database = !from.present(SourceKeys.TABLE, SourceKeys.QUERY).isEmpty();
        boolean api = !database && from.has(SourceKeys.PATH);
        from.refuse("files", database || api ? SourceKeys.OF_FILES.list() : List.of());
        from.refuse("files and APIs", database ? SourceKeys.OF_FILES_AND_APIS.list() : List.of());
        from.refuse("a table, a query or an API", database || api ? List.of() : SourceKeys.OF_SERVERS.list());
        from.refuse("a table or a query", database ? List.of() : SourceKeys.OF_DATABASES.list());
        from.refuse("an API", api ? List.of() : ApiKeys.ALL.list());
        from.refuse("'tables'", SourceKeys.EXCEPT);
        Stream.of(load, from).forEach(holder -> {
            holder.refuse("'tables'", PatternKeys.OVERRIDES);
            holder.refuse(
                    "a table or a query", database ? List.of() : List.of(PatternKeys.OMIT, PatternKeys.SENSITIVE));
        });
        return database ? database() : api ? new ApiReader(from, parameters, options.resources()).read() : files();
    }

    private DatabaseSource database() {
        List<Key<?>> kinds = List.of(SourceKeys.WATERMARK, SourceKeys.CHANGE_TRACKING, SourceKeys.CDC);
        List<Yaml> increments = from.present(kinds);
        if (increments.size() > 1) {
            increments.get(1).problem("a source takes at most one of " + Key.listed(kinds));
        }
        if (from.has(SourceKeys.QUERY)) {
            from.refuse("a table", SourceKeys.CHANGE_TRACKING, SourceKeys.CDC);
        }
        if (!from.has(SourceKeys.WATERMARK)) {
            from.refuse("a watermark", SourceKeys.OVERLAP);
        }
        DatabaseSource.Increment increment = from.read(SourceKeys.WATERMARK)
                .<DatabaseSource.Increment>map(column -> new DatabaseSource.Watermark(
                        column, from.read(SourceKeys.OVERLAP).orElse(Duration.ZERO)))
                .or(() -> from.read(SourceKeys.CDC).map(DatabaseSource.Cdc::new))
                .orElse(
                        from.value(SourceKeys.CHANGE_TRACKING)
                                ? new DatabaseSource.ChangeTracking()
                                : new DatabaseSource.Everything());
        return new DatabaseSource(
                from.get(SourceKeys.CONNECTION)
                        .as(name -> options.database(name))
                        .orElse(SourceKeys.CONNECTION.defaultValue()),
                from.read(SourceKeys.TABLE).orElse(null),
                from.read(SourceKeys.QUERY).orElse(null),
                increment,
                patterns(PatternKeys.OMIT),
                patterns(PatternKeys.SENSITIVE),
                member);
    }

    private NamePatterns patterns(Key<String> key) {
        return from.checked(() -> NamePatterns.ofColumns(
                        LoadKeys.patterns(load, key),
                        from.read(SourceKeys.TABLE).orElse(null)))
                .orElse(NamePatterns.NONE);
    }

    private FileSource files() {
        FilePattern pattern = from.get(SourceKeys.FILES)
                .as(text -> {
                    FilePattern read = new FilePattern(text);
                    read.check(parameters);
                    return read;
                })
                .orElse(new FilePattern(""));
        List<Integer> widths = from.values(SourceKeys.WIDTHS);
        FileSource.Format format =
                from.read(SourceKeys.FORMAT).orElse(widths.isEmpty() ? null : FileSource.Format.FIXED);
        if (format == FileSource.Format.FIXED) {
            from.required(SourceKeys.WIDTHS, "[5, 20, 10]");
            from.refuse("delimited files", SourceKeys.SEPARATOR, SourceKeys.QUOTE, SourceKeys.ESCAPE);
        } else {
            from.refuse("format: fixed", SourceKeys.WIDTHS);
        }
        from.refuse(
                "format: json",
                format == null || format == FileSource.Format.JSON ? List.of() : List.of(SourceKeys.ROWS));
        int footerRows = from.value(SourceKeys.FOOTER);
        if (footerRows > SourceKeys.MOST_FOOTER_ROWS) {
            from.get(SourceKeys.FOOTER).problem("a footer has " + SourceKeys.MOST_FOOTER_ROWS + " rows at most");
        }
        Optional<String> quote = from.read(SourceKeys.QUOTE);
        if (from.has(SourceKeys.ROW_END) && quote.equals(Optional.of(SourceKeys.DOUBLE_QUOTE))) {
            from.get(SourceKeys.QUOTE).problem("with 'row_end', a quote is only data");
        }
        if (from.has(SourceKeys.ROW_END)) {
            from.refuse("rows that end with their line", SourceKeys.ESCAPE);
        }
        return new FileSource(
                pattern,
                arrival(pattern),
                format,
                from.read(SourceKeys.SEPARATOR).orElse(null),
                from.read(SourceKeys.ROW_END).filter(end -> !end.equals("\n")).orElse(null),
                widths,
                from.read(SourceKeys.SHEET).orElse(null),
                from.value(SourceKeys.ENCODING),
                from.value(SourceKeys.HEADER),
                from.value(SourceKeys.QUOTE).equals(SourceKeys.DOUBLE_QUOTE),
                from.read(SourceKeys.ESCAPE).orElse(null),
                footerRows,
                from.has(SourceKeys.NULLS),
                SourceKeys.nulls(from),
                new DeliveryRules(
                        from.read(SourceKeys.PICK).orElse(null),
                        from.read(SourceKeys.ORDER).orElse(null)),
                from.read(SourceKeys.ROWS).orElse(null),
                from.read(SourceKeys.MEMBERS).orElse(null),
                from.get(SourceKeys.FILES)
                        .checked(() -> Optional.ofNullable(ConnectionsReader.serverOf(pattern, options.resources())))
                        .flatMap(found -> found)
                        .orElse(null));
    }

    private Arrival arrival(FilePattern pattern) {
        return new Arrival(
                from.read(SourceKeys.READY).orElse(null),
                from.read(SourceKeys.SETTLE).orElse(null),
                from.read(SourceKeys.CONTROL).orElse(null),
                from.read(SourceKeys.EXPECTED_BY).orElse(null),
                from.get(SourceKeys.ARCHIVE)
                        .as(folder -> archive(folder, pattern))
                        .orElse(null));
    }

    private static String archive(String written, FilePattern pattern) {
        String folder = written.endsWith("/") ? written : written + "/";
        FilePattern place = new FilePattern(folder);
        if (!place.store().equals(pattern.store())
                || (place.store().equals(FilePattern.SFTP) && !place.place().equals(pattern.place()))
                || folder.equals(pattern.fixedFolder())
                || !place.isLiteral()) {
            throw new UsageException("'" + written
                    + "' must be another folder than the files', without wildcards, and in the same store");
        }
        return folder;
    }
}
