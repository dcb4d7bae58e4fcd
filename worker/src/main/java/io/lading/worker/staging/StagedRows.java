package io.lading.worker.staging;

import static io.lading.worker.staging.Staging.FAULTS;
import static io.lading.worker.staging.Staging.FILE;
import static io.lading.worker.staging.Staging.FIRST_SIGHTING;
import static io.lading.worker.staging.Staging.FIRST_VALUE;
import static io.lading.worker.staging.Staging.LINE;
import static io.lading.worker.staging.Staging.MALFORMED;
import static io.lading.worker.staging.Staging.MARK;
import static io.lading.worker.staging.Staging.NUMBER;
import static io.lading.worker.staging.Staging.SPELLINGS;
import static java.util.Objects.requireNonNull;

import io.lading.common.convert.ConversionError;
import io.lading.common.convert.Spelling;
import io.lading.common.convert.ValueConverter;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.common.text.Json;
import io.lading.worker.ledger.Findings;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Shard;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.source.SourceRow;
import io.lading.worker.source.SourceRows;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shard's rows, converted, in the order of {@link Staging#columns}. It holds one row at a time. */
final class StagedRows implements AutoCloseable {
    private static final int MOST_NOTES = 10;

    private final LoadJob job;
    private final List<PinnedFile> files;
    private final Shard shard;
    private final IntFunction<SourceRows> opener;
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<List<String>, String> firstFileWithUndeclared = new LinkedHashMap<>();
    private List<ValueConverter> converters = List.of();
    private @Nullable SourceRows file;
    private @Nullable SourceRow unread;
    private @Nullable List<String> resumeKey;
    private int fileNumber;
    private long rowNumber;

    private boolean seesAll = true;

    private final Survey survey;
    private final FirstSightings sightings;

    /** @param opener takes a file's number, from 1 */
    StagedRows(LoadJob job, List<PinnedFile> files, Shard shard, IntFunction<SourceRows> opener) {
        this.shard = shard;
        this.fileNumber = shard.share().firstFile() - 1;
        this.job = job;
        this.files = files;
        this.opener = opener;
        this.sightings = FirstSightings.of(job.load(), FIRST_VALUE);
        this.survey = new Survey(job);
    }

    /** Files are read up to the checkpoint again. A database source, which comes last, goes on after its key. */
    void passStaged() {
        if (shard.resumeKey() == null) {
            through(shard.rows(), some -> some.forEachRemaining(alreadyStaged -> {}));
        } else {
            seesAll = false;
            fileNumber = shard.share().lastFile() - 1;
            rowNumber = shard.rows();
        }
    }

    boolean hasNext() {
        while (!fileHasNext()) {
            if (!openNextFile()) {
                return false;
            }
        }
        return true;
    }

    private boolean fileHasNext() {
        job.session().checkNotCancelled();
        if (unread == null && file != null) {
            unread = file.next();
            if (unread == null) {
                close();
            }
        }
        return unread != null;
    }

    private @Nullable Object[] next() {
        if (!fileHasNext()) {
            throw new NoSuchElementException();
        }
        SourceRow source = requireNonNull(unread);
        unread = null;
        resumeKey = source.resumeKey();
        @Nullable Object[] row = new Object[FIRST_VALUE + 2 * converters.size()];
        long number = shard.base() + ++rowNumber;
        row[NUMBER] = number;
        // Left out where they are the usual ones, since the server pays for each value. See origin in staging.sql.
        row[FILE] = fileNumber == 1 ? null : Long.valueOf(fileNumber);
        row[LINE] = source.line() == number + 1 ? null : Long.valueOf(source.line());
        row[MARK] = source.mark() == null ? null : source.mark().code();
        if (source.malformed() != null) {
            row[MALFORMED] = storable(source.malformed());
        } else {
            try {
                convert(source, row);
            } catch (LadingException e) {
                throw e.in(files.get(fileNumber - 1).name() + ", line " + source.line());
            }
        }
        survey.see(number, fileNumber, source.line(), row);
        return row;
    }

    /** Hands over the rows up to this number a file at a time: opening one may need the session, which a bulk copy occupies. */
    void through(long lastRow, Consumer<Iterator<@Nullable Object[]>> taker) {
        while (rowNumber < lastRow && hasNext()) {
            taker.accept(new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return rowNumber < lastRow && fileHasNext();
                }

                @Override
                public @Nullable Object[] next() {
                    return StagedRows.this.next();
                }
            });
        }
    }

    long count() {
        return rowNumber;
    }

    Findings findings() {
        return seesAll ? survey.findings() : Findings.NONE;
    }

    /** Of the last row, as JSON. */
    @Nullable
    String resumeKey() {
        return resumeKey == null ? null : Json.write(resumeKey);
    }

    /** What the user should know of the files that have been read. */
    Stream<String> notes() {
        return notes.stream().limit(MOST_NOTES);
    }

    /** Each set of undeclared columns, with the first file that had it. */
    Map<List<String>, String> undeclared() {
        return firstFileWithUndeclared;
    }

    @Override
    public void close() {
        if (file != null) {
            notes.addAll(file.notes());
            if (!file.undeclared().isEmpty()) {
                firstFileWithUndeclared.putIfAbsent(
                        file.undeclared(), files.get(fileNumber - 1).name());
            }
            file.close();
            file = null;
        }
    }

    private void convert(SourceRow source, @Nullable Object[] row) {
        char[] faults = null;
        char[] spellings = null;
        int count = converters.size();
        for (int column = 0; column < count; column++) {
            ValueConverter converter = converters.get(column);
            SourceRow.Value field = source.values().get(column);
            String raw = field.text();
            Spelling spelling = field.spelling();
            Object value = converter.convert(raw, spelling);
            if (!(value instanceof ConversionError fault)) {
                row[FIRST_VALUE + column] = value;
            } else if (matters(source.mark(), column)) {
                faults = lettered(faults, ConversionError.NONE, column, fault.letter());
            }
            if (ValueConverter.needsSpelling(raw, spelling)) {
                spellings = lettered(spellings, Spelling.PLAIN.letter(), column, spelling.letter());
            }
            row[FIRST_VALUE + count + column] = converter.spells(value, raw) ? null : storable(raw);
        }

        row[FIRST_SIGHTING] = sightings.isFirst(row) ? sightings.mark() : null;
        row[FAULTS] = faults == null ? null : new String(faults);
        row[SPELLINGS] = spellings == null ? null : new String(spellings);
    }

    /** A delete event needs only its key, and a row that is loaded already needs nothing. */
    private boolean matters(@Nullable Verdict mark, int column) {
        return mark == null
                || (mark == Verdict.DELETE_EVENT
                        && job.load()
                                .target()
                                .key()
                                .contains(job.load().columns().get(column).name()));
    }

    private char[] lettered(char @Nullable [] letters, char usual, int column, char letter) {
        char[] all = letters != null
                ? letters
                : String.valueOf(usual).repeat(converters.size()).toCharArray();
        all[column] = letter;
        return all;
    }

    private boolean openNextFile() {
        if (fileNumber == shard.share().lastFile()) {
            return false;
        }
        Load load = job.load();
        converters = load.columns().stream()
                .map(column -> new ValueConverter(
                        load, column, job.zone(), job.dialect().types().fractionDigits()))
                .toList();
        file = opener.apply(++fileNumber);
        return true;
    }

    /** PostgreSQL's text cannot hold NUL, so the symbol for it stands in. */
    private static String storable(String raw) {
        return raw.replace('\0', '\u2400');
    }
}
