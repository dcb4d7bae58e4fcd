package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Source;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
import io.lading.common.text.Durations;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads a load's 'from'. */
record SourceReader(Yaml from, Set<String> parameters, Set<String> connections) {
    private static final int MOST_FOOTER_ROWS = 100;

    Source read() {
        from.only(Keys.SOURCE);
        if (from.isMapping() && from.present("files table query").size() != 1) {
            from.problem("'from' needs exactly one of files, table and query");
        }
        boolean database = !from.present("table query").isEmpty();
        from.refuse(database ? Keys.OF_FILES : Keys.OF_DATABASES, database ? "files" : "a table or a query");
        return database ? database() : files();
    }

    private DatabaseSource database() {
        List<Yaml> increments = from.present("watermark change_tracking cdc");
        if (increments.size() > 1) {
            increments.get(1).problem("a source takes at most one of watermark, change_tracking and cdc");
        }
        if (from.get("query").isPresent()) {
            from.refuse("change_tracking cdc", "a table");
        }
        if (!from.get("watermark").isPresent()) {
            from.refuse("overlap", "a watermark");
        }
        DatabaseSource.Increment increment = from.get("watermark")
                .text()
                .<DatabaseSource.Increment>map(column -> new DatabaseSource.Watermark(
                        column, from.get("overlap").as(Durations::parse).orElse(Duration.ZERO)))
                .or(() -> from.get("cdc").as(Names.WORD::check).map(DatabaseSource.Cdc::new))
                .orElse(
                        from.get("change_tracking").flag(false)
                                ? new DatabaseSource.ChangeTracking()
                                : new DatabaseSource.Everything());
        return new DatabaseSource(
                from.get("connection")
                        .as(name -> Names.known(name, connections, "connection"))
                        .orElse(StepOptions.WAREHOUSE),
                from.get("table").as(TableName::parse).orElse(null),
                from.get("query").text().orElse(null),
                increment);
    }

    private FileSource files() {
        FilePattern pattern = from.get("files")
                .as(text -> {
                    FilePattern read = new FilePattern(text);
                    read.check(parameters);
                    return read;
                })
                .orElse(new FilePattern(""));
        List<Integer> widths = from.get("widths").items().stream()
                .flatMap(width -> width.integer(1).stream())
                .toList();
        FileSource.Format format = from.get("format")
                .choice(FileSource.Format.class)
                .orElse(widths.isEmpty() ? null : FileSource.Format.FIXED);
        if (format == FileSource.Format.FIXED) {
            from.required("widths", "[5, 20, 10]");
            from.refuse("separator quote", "delimited files");
        } else {
            from.refuse("widths", "format: fixed");
        }
        int footerRows = from.get("footer").integer(0).orElse(0);
        if (footerRows > MOST_FOOTER_ROWS) {
            from.get("footer").problem("a footer has " + MOST_FOOTER_ROWS + " rows at most");
        }
        Optional<String> quote = from.get("quote").choice("none", "\"");
        if (from.get("row_end").isPresent() && quote.equals(Optional.of("\""))) {
            from.get("quote").problem("with 'row_end', a quote is only data");
        }
        return new FileSource(
                pattern,
                arrival(pattern),
                format,
                from.get("separator").as(FileSource::separator).orElse(null),
                from.get("row_end")
                        .as(SourceReader::rowEnd)
                        .filter(end -> !end.equals("\n"))
                        .orElse(null),
                widths,
                from.get("sheet").text().orElse(null),
                from.get("encoding").as(SourceReader::encoding).orElse(StandardCharsets.UTF_8),
                from.get("header").flag(true),
                !quote.equals(Optional.of("none")),
                footerRows,
                from.get("nulls").items().stream()
                        .flatMap(item -> item.literal().stream())
                        .toList(),
                from.get("pick").choice("newest", "all").orElse("").equals("newest"));
    }

    private Arrival arrival(FilePattern pattern) {
        return new Arrival(
                from.get("ready").as(Arrival.Companion::parse).orElse(null),
                from.get("settle").as(Durations::parse).orElse(null),
                from.get("control").as(Arrival.Companion::parse).orElse(null),
                from.get("expected_by").as(SourceReader::timeOfDay).orElse(null),
                from.get("archive").as(folder -> archive(folder, pattern)).orElse(null));
    }

    private static String archive(String written, FilePattern pattern) {
        String folder = written.endsWith("/") ? written : written + "/";
        if (folder.startsWith(FilePattern.S3) != pattern.text().startsWith(FilePattern.S3)
                || folder.equals(pattern.fixedFolder())
                || !new FilePattern(folder).isLiteral()) {
            throw new UsageException("'" + written
                    + "' must be another folder than the files', without wildcards, and on S3 only if they are");
        }
        return folder;
    }

    private static LocalTime timeOfDay(String written) {
        try {
            return LocalTime.parse(written, DateTimeFormatter.ofPattern("H:mm", Locale.ROOT));
        } catch (DateTimeParseException e) {
            throw new UsageException("'" + written + "' is not a time of day; write it like \"06:00\"");
        }
    }

    private static String rowEnd(String written) {
        if (written.isEmpty()) {
            throw new UsageException("it cannot be empty");
        }
        return written.replace("\\r", "\r").replace("\\n", "\n").replace("\r\n", "\n");
    }

    private static Charset encoding(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new UsageException("unknown encoding '" + name + "'; usual ones are utf-8, utf-16 and windows-1252");
        }
    }
}
