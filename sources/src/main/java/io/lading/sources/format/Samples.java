package io.lading.sources.format;

import static java.util.Objects.requireNonNull;

import io.lading.common.convert.Guess;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.error.UsageException;
import io.lading.sources.blob.Contents;
import io.lading.sources.blob.DiskStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads a sample file in the way that its format asks for. */
public final class Samples {
    private Samples() {}

    /** Refuses a file whose layout stays unclear. */
    public static Sample of(Path file, Sample.Given given) {
        Contents store = new DiskStore(requireNonNull(file.toAbsolutePath().getParent()));
        String name = file.getFileName().toString();
        Sample sample = of(store, name, given);
        if (sample.fields().size() > Load.MOST_COLUMNS) {
            throw new UsageException(
                    name + " has more than " + Load.MOST_COLUMNS + " columns, which is the most that a load takes.");
        }
        return sample;
    }

    /** Of an archive, it is the first member's. */
    private static Sample of(Contents store, String name, Sample.Given given) {
        FileSource source = given.source(name, true, null, 0);
        if (ZipMembers.isArchive(name)) {
            try (ZipMembers archive = new ZipMembers(store, name, null, source)) {
                Sample first = of(archive, archive.names().get(0), given);
                return archive.names().size() == 1
                        ? first
                        : new Sample(
                                first.settings().stream()
                                        .filter(setting -> !setting.startsWith("format:")
                                                || archive.names().stream()
                                                                .map(source::formatOf)
                                                                .distinct()
                                                                .count()
                                                        == 1)
                                        .toList(),
                                first.fields(),
                                Stream.concat(
                                                first.remarks().stream(),
                                                Stream.of(
                                                        "These are the columns of "
                                                                + archive.names()
                                                                        .get(0)
                                                                + ". If the other members have others, choose among them with 'members'."))
                                        .toList());
            }
        }
        if (source.hasOwnColumns()) {
            return new Sample(
                    List.of(),
                    OwnColumns.of(store, List.of(name), List.of()).stream()
                            .map(column -> new Sample.Field(
                                    column.name(), 0, new Guess(written(column.type()), List.of(), null)))
                            .toList(),
                    List.of());
        }
        return JsonSample.isFor(store, name, source)
                ? JsonSample.of(store, name, source)
                : TableSample.of(store, name, given);
    }

    private static String written(ColumnType type) {
        return switch (type.kind()) {
            case INTEGER -> type.size() == Long.BYTES ? "bigint" : type.size() == Integer.BYTES ? "int" : "smallint";
            case DECIMAL -> type.isBounded() ? "decimal(" + type.size() + "," + type.scale() + ")" : "text";
            default ->
                type.kind().name().toLowerCase(Locale.ROOT) + (type.hasFraction() ? "(" + type.scale() + ")" : "");
        };
    }
}
