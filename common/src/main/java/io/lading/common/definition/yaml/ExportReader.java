package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Resources;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.Template;
import io.lading.common.error.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Reads a step's 'export'. */
record ExportReader(Yaml export, Set<String> runValues, Resources resources) {
    SqlStep.Export read() {
        if (export.only(StepKeys.Export.ALL)
                        .present(StepKeys.Export.QUERY, StepKeys.Export.TABLE)
                        .size()
                != 1) {
            export.problem("'export' needs either 'query' or 'table'");
        }
        Yaml written = export.get(StepKeys.Export.FILE);
        Template file = written.as(this::file).orElse(new Template("out.csv"));
        String name = file.text().toLowerCase(Locale.ROOT);
        FileSource.Format format = export.read(StepKeys.Export.FORMAT)
                .or(() -> written.checked(() -> formatOf(name.replaceFirst("\\.gz$", ""))))
                .orElse(FileSource.Format.CSV);
        export.refuse(
                "CSV",
                format == FileSource.Format.CSV
                        ? List.of()
                        : List.of(StepKeys.Export.SEPARATOR, StepKeys.Export.HEADER));
        String separator = export.read(StepKeys.Export.SEPARATOR).orElse(name.matches(".*\\.tsv(\\.gz)?") ? "\t" : ",");
        if (separator.length() > 1) {
            export.get(StepKeys.Export.SEPARATOR).problem("an export's separator is one character");
        }
        Arrival.Companion ready = export.read(StepKeys.Export.READY).orElse(null);
        Arrival.Companion control = export.read(StepKeys.Export.CONTROL).orElse(null);
        List<String> names = Stream.concat(
                        Stream.of("/" + name),
                        Stream.of(ready, control)
                                .filter(Objects::nonNull)
                                .map(companion -> companion.of("/" + name).toLowerCase(Locale.ROOT)))
                .toList();
        if (Set.copyOf(names).size() < names.size()) {
            export.problem("the file, its marker and its control file need different names");
        }
        return new SqlStep.Export(
                export.read(StepKeys.Export.QUERY).orElse(null),
                export.read(StepKeys.Export.TABLE).orElse(null),
                file,
                format,
                separator,
                export.value(StepKeys.Export.HEADER),
                ready,
                control,
                written.checked(() -> Optional.ofNullable(
                                ConnectionsReader.serverOf(new FilePattern(file.text()), resources)))
                        .flatMap(found -> found)
                        .orElse(null));
    }

    private Template file(String text) {
        Template file = new Template(text).checked(runValues);
        FilePattern plain = new FilePattern(text.replaceAll("\\{[^{}]*}", "x"));
        plain.check(Set.of());
        if (!plain.isLiteral()
                || text.endsWith("/")
                || text.isBlank()
                || (!plain.store().isEmpty() && !plain.place().equals(new FilePattern(text).place()))) {
            throw new UsageException(
                    "'" + text + "' has to name one file, without wildcards, in a fixed bucket or server");
        }
        if (text.toLowerCase(Locale.ROOT).endsWith(".zip")) {
            throw new UsageException("an export is no zip archive; end its name in .gz to have it packed");
        }
        return file;
    }

    private static FileSource.Format formatOf(String name) {
        return switch (FilenameUtils.getExtension(name.replaceAll("\\{[^{}]*}", "x"))) {
            case "csv", "tsv", "txt" -> FileSource.Format.CSV;
            case "jsonl", "ndjson" -> FileSource.Format.JSONL;
            case "parquet" -> FileSource.Format.PARQUET;
            case "xlsx" -> FileSource.Format.XLSX;
            default ->
                throw new UsageException(
                        "its extension does not tell its format; end it in .csv, .jsonl, .parquet or .xlsx, or give 'format'");
        };
    }
}
