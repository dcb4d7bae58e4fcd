package io.lading.worker.staging;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.worker.convert.Fault;
import io.lading.worker.convert.ValueConverter;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.source.file.DelimitedFile;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A delivery's rows, converted, in the order of {@link Staging#columns}. It holds one row at a time. */
final class StagedRows implements Iterator<@Nullable Object[]>, AutoCloseable {
    private static final int FAULTS = 3;
    private static final int MALFORMED = 4;
    private static final int FIRST_VALUE = 5;
    private static final int MOST_NAMED_COLUMNS = 50;

    private final LoadJob job;
    private final List<PinnedFile> files;
    private final Set<String> undeclared = new LinkedHashSet<>();
    private List<ValueConverter> converters = List.of();
    private @Nullable DelimitedFile file;
    private int fileNumber;
    private long rowNumber;
    private boolean atUnreadRow;

    StagedRows(LoadJob job, List<PinnedFile> files) {
        this.job = job;
        this.files = files;
    }

    @Override
    public boolean hasNext() {
        job.session().checkNotCancelled();
        while (!atUnreadRow) {
            if (file != null && file.next()) {
                atUnreadRow = true;
            } else if (!openNextFile()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public @Nullable Object[] next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        atUnreadRow = false;
        DelimitedFile source = requireNonNull(file);
        @Nullable Object[] row = new Object[FIRST_VALUE + 2 * converters.size()];
        row[0] = ++rowNumber;
        row[1] = (long) fileNumber;
        row[2] = source.line();
        String malformed = source.malformed();
        if (malformed != null) {
            row[MALFORMED] = storable(malformed);
            return row;
        }
        try {
            row[FAULTS] = convert(source, row);
        } catch (LadingException e) {
            throw new LadingException(
                    files.get(fileNumber - 1).name() + ", line " + source.line() + ": " + e.getMessage(), e);
        }
        return row;
    }

    /** The rows up to this number. */
    Iterator<@Nullable Object[]> through(long lastRow) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rowNumber < lastRow && StagedRows.this.hasNext();
            }

            @Override
            public @Nullable Object[] next() {
                return StagedRows.this.next();
            }
        };
    }

    long count() {
        return rowNumber;
    }

    /** What the user should know of the files that have been read. */
    @Nullable
    String note() {
        return undeclared.isEmpty()
                ? null
                : "Not declared, so not loaded: "
                        + undeclared.stream().limit(MOST_NAMED_COLUMNS).collect(joining(", ")) + ".";
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    /** Fills in the values, and returns a letter for each column, or null if none has a fault. */
    private @Nullable String convert(DelimitedFile source, @Nullable Object[] row) {
        char[] faults = null;
        int count = converters.size();
        for (int column = 0; column < count; column++) {
            ValueConverter converter = converters.get(column);
            String raw = source.text(column);
            Object value = converter.convert(raw, source.isQuoted(column));
            if (value instanceof Fault fault) {
                faults = faults != null
                        ? faults
                        : String.valueOf(Fault.NONE).repeat(count).toCharArray();
                faults[column] = fault.letter();
            } else {
                row[FIRST_VALUE + column] = value;
            }
            row[FIRST_VALUE + count + column] = converter.spells(value, raw) ? null : storable(raw);
        }
        return faults == null ? null : new String(faults);
    }

    private boolean openNextFile() {
        close();
        if (fileNumber == files.size()) {
            return false;
        }
        Load load = job.load();
        converters = load.columns().stream()
                .map(column -> new ValueConverter(
                        load, column, job.zone(), job.dialect().types().fractionDigits()))
                .toList();
        file = new DelimitedFile(job.origin().projectFolder(), files.get(fileNumber++), load);
        undeclared.addAll(file.undeclaredColumns());
        return true;
    }

    /** PostgreSQL's text cannot hold NUL, so the symbol for it stands in. */
    private static String storable(String raw) {
        return raw.replace('\0', '\u2400');
    }
}
