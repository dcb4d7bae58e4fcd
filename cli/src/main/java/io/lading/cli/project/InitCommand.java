package io.lading.cli.project;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.convert.Guess;
import io.lading.common.definition.Column;
import io.lading.common.definition.FileSource;
import io.lading.common.error.UsageException;
import io.lading.sources.format.Sample;
import io.lading.sources.format.Samples;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
        description =
                "Writes a pipeline that loads a sample file, with the columns that its rows suggest, or one that replicates a database.")
public final class InitCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A delimited file, a workbook, JSON, Parquet, or a zip of those.")
    @Nullable
    Path file;

    @Option(
            names = "--connection",
            paramLabel = "NAME",
            description = "In place of a file: one in lading.yaml, whose tables are to be replicated.")
    @Nullable
    String connection;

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

    @Option(
            names = "--header",
            negatable = true,
            description = "Whether the first full row names the columns (default: the rows settle it).")
    @Nullable
    Boolean header;

    @Option(names = "--sheet", paramLabel = "NAME", description = "Of a workbook. Default: the first that is visible.")
    @Nullable
    String sheet;

    @Override
    public Integer call() {
        if (connection != null && file == null) {
            return new ReplicaDraft(
                            lading(), connection, NewFiles.plainName(requireNonNullElse(name, connection), "source"))
                    .write();
        }
        if (connection != null || file == null) {
            throw new UsageException("Name either a sample file, or a database with --connection.");
        }
        return fromSample(file);
    }

    private int fromSample(Path file) {
        Lading lading = lading();
        Path folder = lading.createFolder();
        Path sampleFile = Stream.of(file.toAbsolutePath(), folder.resolve(file))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no file " + file + "."))
                .normalize();
        Sample sample = Samples.of(
                sampleFile,
                new Sample.Given(separator == null ? null : FileSource.separator(separator), encoding, header, sheet));
        String load = NewFiles.plainName(
                requireNonNullElse(name, sampleFile.getFileName().toString().replaceFirst("(?i)\\.[^.]+(\\.gz)?$", "")),
                "items");
        String path = (sampleFile.startsWith(folder) ? folder.relativize(sampleFile) : sampleFile)
                .toString()
                .replace(File.separatorChar, '/');
        NewFiles.write(lading, Map.of("pipelines/" + load + ".yaml", """
            pipeline: %1$s

            %4$sloads:
              %1$s:
                from: {%2$s}
                columns:
            %3$s    # To update rows instead of adding them, write mode: merge, key: [COLUMN].
                into: {table: dw.%1$s, mode: append}
            """.formatted(
                        load,
                        from(path, sample),
                        columns(sample),
                        sample.remarks().stream().map(InitCommand::comment).collect(joining()))));
        sample.remarks().forEach(lading.err()::println);
        for (int i = 0; i < sample.fields().size(); i++) {
            Sample.Field field = sample.fields().get(i);
            if (field.type().advice() != null) {
                String label = field.header().isEmpty() ? String.valueOf(i + 1) : NewFiles.yaml(field.header());
                lading.err().println("Column " + label + ": " + field.type().advice() + ".");
            }
        }
        lading.err().println("Look it over, then: " + lading.commandLine("run " + load));
        return 0;
    }

    private String from(String path, Sample sample) {
        List<String> keys = new ArrayList<>(List.of("files: " + NewFiles.yaml(path.replaceAll("[*?\\[{}]", "[$0]"))));
        if (!encoding.equals(StandardCharsets.UTF_8)) {
            keys.add("encoding: " + encoding.name());
        }
        if (sheet != null) {
            keys.add("sheet: " + NewFiles.yaml(sheet));
        }
        keys.addAll(sample.settings());
        return String.join(", ", keys);
    }

    private static String columns(Sample sample) {
        StringBuilder yaml = new StringBuilder();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < sample.fields().size(); i++) {
            Sample.Field field = sample.fields().get(i);
            String column = NewFiles.plainName(field.header(), "column_" + (i + 1));
            while (!taken.add(column)) {
                column += "_" + (i + 1);
            }
            Guess guess = field.type();
            List<String> settings = new ArrayList<>();
            if (field.position() > 0) {
                settings.add("from: " + field.position());
            } else if (!field.header().isEmpty() && needsHeader(sample, column, field.header())) {
                settings.add("from: " + NewFiles.yaml(field.header()));
            }
            settings.addAll(guess.settings());
            yaml.append("      ")
                    .append(column)
                    .append(": ")
                    .append(
                            settings.isEmpty()
                                    ? guess.type()
                                    : "{type: " + NewFiles.yaml(guess.type()) + ", " + String.join(", ", settings)
                                            + "}")
                    .append(guess.advice() == null ? "\n" : "  " + comment(guess.advice()));
        }
        return yaml.toString();
    }

    /** JSON's keys may differ in nothing but what a name leaves out. */
    private static boolean needsHeader(Sample sample, String column, String header) {
        String normal = Column.normalize(header);
        return !Column.normalize(column).equals(normal)
                || sample.fields().stream()
                                .filter(field ->
                                        Column.normalize(field.header()).equals(normal))
                                .count()
                        > 1;
    }

    private static String comment(String text) {
        return "# " + text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ") + "\n";
    }
}
