package io.lading.sources.files;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.sources.blob.Blob;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.Contents;
import io.lading.sources.format.FileContent;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a file that a load has chosen. Of one that has grown, those that were accepted before are left out. */
final class PinnedFile implements RowReader {
    /** Spark and others leave the column by which they partition out of the files. */
    private static final Pattern PARTITION = Pattern.compile("(?:^|/)(\\w+)=[^/]*(?=/)");

    private final Contents store;
    private final Supplier<Optional<Blob>> state;
    private final SourcePart file;
    private final Load load;
    private final boolean forced;
    private final RowReader rows;
    private @Nullable Blob confirmed;
    private long acceptedRows;
    private @Nullable SourceRow lastAccepted;

    /**
     * @param location where it lies now, which may be in the archive
     * @param formats reads a part
     */
    PinnedFile(
            BlobStore in,
            String location,
            SourcePart file,
            Load load,
            boolean forced,
            BiFunction<Contents, SourcePart, RowReader> formats) {
        this.store = any -> in.open(location);
        this.state = () -> in.find(location);
        this.file = file;
        this.load = load;
        this.forced = forced;
        if (file.loadedBytes() > 0) {
            Contents before = new PartView(store, file.name(), file.loadedBytes());
            try (RowReader accepted = formats.apply(
                    before, SourcePart.of(file.name(), file.loadedBytes(), Arrivals.sha256(before, file.name())))) {
                for (SourceRow row = accepted.next(); row != null; row = accepted.next()) {
                    acceptedRows++;
                    lastAccepted = row;
                }
            }
        }
        confirm();
        this.rows = formats.apply(store, file);
    }

    @Override
    public @Nullable SourceRow next() {
        for (SourceRow row = rows.next(); row != null; row = rows.next()) {
            if (acceptedRows == 0 || (--acceptedRows == 0 && wasCut(row))) {
                return row;
            }
            // A control file's totals are of all the rows.
            if (file.control() != null) {
                return new SourceRow(row.line(), row.values(), row.malformed(), SourceRow.Mark.ALREADY_LOADED, null);
            }
        }
        return null;
    }

    /** The hash is known only at the file's end, when its first chunks have long committed. So each of them asks whether the file has been written. */
    @Override
    public void confirm() {
        Blob now = state.get().orElse(null);
        boolean untouched = now != null
                && (confirmed == null
                        ? now.sizeBytes() == file.sizeBytes()
                                && now.modified().truncatedTo(ChronoUnit.MILLIS).equals(file.modified())
                        : now.version().equals(confirmed.version()));
        if (!untouched) {
            try (FileContent content = new FileContent(store, file.name())) {
                content.requireUnchanged(file);
            }
        }
        confirmed = now;
    }

    @Override
    public List<String> notes() {
        return Stream.concat(
                        rows.notes().stream(),
                        PARTITION
                                .matcher(file.name())
                                .results()
                                .filter(any -> load.columns().isEmpty())
                                .map(folder -> "The folders' '" + folder.group(1)
                                        + "' is loaded only if the files have it as a column."))
                .toList();
    }

    @Override
    public List<String> undeclared() {
        return rows.undeclared();
    }

    @Override
    public void close() {
        rows.close();
    }

    /** Whether the accepted bytes ended inside this row, which then has to be loaded now. */
    private boolean wasCut(SourceRow row) {
        SourceRow before = requireNonNull(lastAccepted);
        if (before.equals(row)) {
            return false;
        }
        if (before.malformed() == null && !forced && !overwrites(row, before)) {
            throw new LadingException(
                    ErrorCode.CHOICE_NEEDED,
                    file.name() + " has grown, and what was accepted of it ended inside line " + row.line()
                            + ". So that row may be in the target, cut short. Delete it there, then load the rest with: lading run --force");
        }
        return true;
    }

    /** A merge mends the cut row by itself, unless the cut went through its key. */
    private boolean overwrites(SourceRow whole, SourceRow cut) {
        return load.target().mode() == Target.Mode.MERGE
                && whole.malformed() == null
                && load.target().key().stream()
                        .map(name -> load.column(name).map(load.columns()::indexOf))
                        .allMatch(index -> index.filter(i -> whole.values()
                                        .get(i)
                                        .equals(cut.values().get(i)))
                                .isPresent());
    }
}
