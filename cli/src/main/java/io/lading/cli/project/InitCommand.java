package io.lading.cli.project;

import static java.util.Objects.requireNonNullElse;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.convert.TypeGuess;
import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.sources.format.Sample;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Writes a pipeline that loads a sample file, with the columns that its rows suggest.")
public final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A delimited file or a workbook.")
    Path file = Path.of("");

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Of the pipeline, the load and the table (default: the file's).")
    @Nullable
    String name;

    @Option(names = "--separator", paramLabel = "TEXT", description = "Default: the rows settle it.")
    @Nullable
    String separator;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Default: utf-8.")
    Charset encoding = StandardCharsets.UTF_8;

    @Override
    public Integer call() {
        Lading lading = lading();
        Path folder = lading.createFolder();
        Path sampleFile = Stream.of(file.toAbsolutePath(), folder.resolve(file))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no file " + file + "."))
                .normalize();
        Sample sample = Sample.of(sampleFile, separator == null ? null : FileSource.separator(separator), encoding);
        if (sample.headers().size() > Load.MOST_COLUMNS) {
            throw new UsageException(
                    file + " has more than " + Load.MOST_COLUMNS + " columns, which is the most that a load takes.");
        }
        String load = NewFiles.plainName(
                requireNonNullElse(name, sampleFile.getFileName().toString().replaceFirst("(?i)\\.[^.]+(\\.gz)?$", "")),
                "items");
        String path = (sampleFile.startsWith(folder) ? folder.relativize(sampleFile) : sampleFile)
                .toString()
                .replace(File.separatorChar, '/');
        NewFiles.write(lading, Map.of("pipelines/" + load + ".yaml", """
            pipeline: %1$s

            loads:
              %1$s:
                from: {%2$s}
                columns:
            %3$s    # To update rows instead of adding them, write mode: merge, key: [COLUMN].
                into: {table: dw.%1$s, mode: append}
            """.formatted(
                        load, from(path, sample), columns(sample))));
        lading.err().println("Look it over, then: " + lading.commandLine("run " + load));
        return 0;
    }

    private String from(String path, Sample sample) {
        List<String> keys = new ArrayList<>(List.of("files: " + NewFiles.yaml(path.replaceAll("[*?\\[{}]", "[$0]"))));
        if (!sample.separator().equals(",")) {
            keys.add("separator: " + NewFiles.yaml(sample.separator()));
        }
        if (!encoding.equals(StandardCharsets.UTF_8)) {
            keys.add("encoding: " + encoding.name());
        }
        if (!sample.header()) {
            keys.add("header: false");
        }
        if (sample.hasNullWord()) {
            keys.add("nulls: [\"NULL\"]");
        }
        return String.join(", ", keys);
    }

    private static String columns(Sample sample) {
        StringBuilder yaml = new StringBuilder();
        Set<String> taken = new HashSet<>();
        List<String> headers = sample.headers().stream().map(Column::normalize).toList();
        for (int i = 0; i < headers.size(); i++) {
            String column = NewFiles.plainName(sample.headers().get(i), "column_" + (i + 1));
            while (!taken.add(column)) {
                column += "_" + (i + 1);
            }
            TypeGuess.Guess guess = sample.types().get(i).guess();
            List<String> settings = new ArrayList<>();
            if (sample.header() && (headers.get(i).isEmpty() || Collections.frequency(headers, headers.get(i)) > 1)) {
                settings.add("from: " + (i + 1));
            } else if (sample.header() && !Column.normalize(column).equals(headers.get(i))) {
                settings.add("from: " + NewFiles.yaml(sample.headers().get(i)));
            }
            if (guess.decimalMark() != null) {
                settings.add("decimal: \"" + guess.decimalMark() + "\"");
            }
            yaml.append("      ")
                    .append(column)
                    .append(": ")
                    .append(
                            settings.isEmpty()
                                    ? guess.type()
                                    : "{type: " + NewFiles.yaml(guess.type()) + ", " + String.join(", ", settings)
                                            + "}")
                    .append(guess.advice() == null ? "" : "  # " + guess.advice())
                    .append('\n');
        }
        return yaml.toString();
    }
}
