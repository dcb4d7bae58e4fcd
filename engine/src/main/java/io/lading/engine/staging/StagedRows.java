package io.lading.engine.staging;

import static io.lading.engine.staging.StagingTables.FAULTS;
import static io.lading.engine.staging.StagingTables.FILE;
import static io.lading.engine.staging.StagingTables.FIRST_VALUE;
import static io.lading.engine.staging.StagingTables.IN_LOOKUP_SAMPLE;
import static io.lading.engine.staging.StagingTables.LINE;
import static io.lading.engine.staging.StagingTables.MALFORMED;
import static io.lading.engine.staging.StagingTables.MARK;
import static io.lading.engine.staging.StagingTables.NUMBER;
import static io.lading.engine.staging.StagingTables.SPELLINGS;
import static java.util.Objects.requireNonNull;

import io.lading.common.convert.ConversionError;
import io.lading.common.convert.Spelling;
import io.lading.common.convert.ValueConverter;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.ledger.Shard;
import io.lading.engine.ledger.StagingProfile;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shard's rows, converted, in the order of {@link StagingTables#columns}. It holds one row at a time. */
final class StagedRows implements AutoCloseable {
    private static final long LONGEST_CHUNK_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final int MOST_NOTES = 10;

    private final Staging staging;
    private final Load load;
    private final ZoneId zone;
    private final List<SourcePart> parts;
    private final Shard shard;
    private final IntFunction<RowReader> opener;
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<List<String>, String> firstPartWithUndeclared = new LinkedHashMap<>();
    private List<ValueConverter> converters = List.of();
    private @Nullable RowReader part;
    private @Nullable SourceRow unread;
    private SourceRow.@Nullable Offset offset;
    private int partNumber;
    private long rowNumber;

    private boolean seesAll = true;

    private final Profiler profiler;
    private final LookupKeySample lookupKeys;

    /** @param opener takes a part's number, from 1 */
    StagedRows(Staging staging, ZoneId zone, List<SourcePart> parts, Shard shard, IntFunction<RowReader> opener) {
        this.shard = shard;
        this.partNumber = shard.split().firstPart() - 1;
        this.staging = staging;
        this.load = staging.load();
        this.zone = zone;
        this.parts = parts;
        this.opener = opener;
        this.lookupKeys = LookupKeySample.of(load, FIRST_VALUE);
        this.profiler = new Profiler(staging.tables());
    }

    /** Without an offset, the rows up to the checkpoint are read again. */
    void passStaged() {
        if (shard.offset() == null) {
            through(shard.rows(), some -> some.forEachRemaining(alreadyStaged -> {}));
        } else {
            seesAll = false;
            partNumber = shard.split().lastPart() - 1;
            rowNumber = shard.rows();
        }
    }

    boolean hasNext() {
        while (!partHasNext()) {
            if (!openNextPart()) {
                return false;
            }
        }
        return true;
    }

    private boolean partHasNext() {
        staging.session().checkNotCancelled();
        if (unread == null && part != null) {
            unread = part.next();
            if (unread == null) {
                close();
            }
        }
        return unread != null;
    }

    private @Nullable Object[] next() {
        if (!partHasNext()) {
            throw new NoSuchElementException();
        }
        SourceRow source = requireNonNull(unread);
        unread = null;
        offset = partNumber == shard.split().lastPart() ? source.offset() : null;
        @Nullable Object[] row = new Object[FIRST_VALUE + 2 * converters.size()];
        long number = shard.base() + ++rowNumber;
        row[NUMBER] = number;
        // Left out where they are the usual ones, since the server pays for each value. See origin in staging.sql.
        row[FILE] = partNumber == 1 ? null : Long.valueOf(partNumber);
        row[LINE] = source.line() == number + 1 ? null : Long.valueOf(source.line());
        RowStatus status = RowStatus.of(source.mark());
        row[MARK] = status == null ? null : status.code();
        if (source.malformed() != null) {
            row[MALFORMED] = storable(source.malformed());
        } else {
            try {
                convert(source, row);
            } catch (LadingException e) {
                throw e.in(parts.get(partNumber - 1).name() + ", line " + source.line());
            }
        }
        profiler.see(number, partNumber, source.line(), row);
        return row;
    }

    /** Hands over the rows up to this number a part at a time: opening one may need the session, which a bulk copy occupies. */
    void through(long lastRow, Consumer<Iterator<@Nullable Object[]>> taker) {
        through(() -> rowNumber < lastRow, taker);
    }

    /** So many rows, or fewer from a slow source, which would keep a transaction open and a stop unheard. */
    void chunk(long rows, Consumer<Iterator<@Nullable Object[]>> taker) {
        long first = rowNumber;
        long start = System.nanoTime();
        through(
                () -> rowNumber - first < rows
                        && (rowNumber == first || System.nanoTime() - start < LONGEST_CHUNK_NANOS),
                taker);
    }

    private void through(BooleanSupplier wantsMore, Consumer<Iterator<@Nullable Object[]>> taker) {
        while (wantsMore.getAsBoolean() && hasNext()) {
            taker.accept(new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return wantsMore.getAsBoolean() && partHasNext();
                }

                @Override
                public @Nullable Object[] next() {
                    return StagedRows.this.next();
                }
            });
        }
    }

    /** Before the rows so far commit. */
    void confirm() {
        if (part != null) {
            part.confirm();
        }
    }

    long count() {
        return rowNumber;
    }

    StagingProfile profile() {
        return seesAll ? profiler.profile() : StagingProfile.NONE;
    }

    /** Of the last row. Only one in the last part is kept, so that it needs no part's number. */
    @Nullable
    String offset() {
        return offset == null ? null : offset.text();
    }

    /** What the user should know of the parts that have been read. */
    Stream<String> notes() {
        return notes.stream().limit(MOST_NOTES);
    }

    /** Each set of undeclared columns, with the first part that had it. */
    Map<List<String>, String> undeclared() {
        return firstPartWithUndeclared;
    }

    @Override
    public void close() {
        if (part != null) {
            notes.addAll(part.notes());
            if (!part.undeclared().isEmpty()) {
                firstPartWithUndeclared.putIfAbsent(
                        part.undeclared(), parts.get(partNumber - 1).name());
            }
            part.close();
            part = null;
        }
    }

    private void convert(SourceRow source, @Nullable Object[] row) {
        char[] faults = null;
        char[] spellings = null;
        int count = converters.size();
        for (int column = 0; column < count; column++) {
            ValueConverter converter = converters.get(column);
            SourceRow.Value field = source.values().get(column);
            Spelling spelling = field.spelling();
            String raw = ValueConverter.staged(field.text(), spelling);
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

        row[IN_LOOKUP_SAMPLE] = lookupKeys.isFirst(row) ? lookupKeys.mark() : null;
        row[FAULTS] = faults == null ? null : new String(faults);
        row[SPELLINGS] = spellings == null ? null : new String(spellings);
    }

    /** A delete event needs only its key, and a row that is loaded already needs nothing. */
    private boolean matters(SourceRow.Mark mark, int column) {
        return mark == SourceRow.Mark.NONE
                || (mark == SourceRow.Mark.DELETED
                        && load.target()
                                .key()
                                .contains(load.columns().get(column).name()));
    }

    private char[] lettered(char @Nullable [] letters, char usual, int column, char letter) {
        char[] all = letters != null
                ? letters
                : String.valueOf(usual).repeat(converters.size()).toCharArray();
        all[column] = letter;
        return all;
    }

    private boolean openNextPart() {
        if (partNumber == shard.split().lastPart()) {
            return false;
        }

        converters = load.columns().stream()
                .map(column -> new ValueConverter(
                        load, column, zone, staging.session().dialect().types().capacity()))
                .toList();
        part = opener.apply(++partNumber);
        return true;
    }

    /** Not every database's text can hold NUL, so the symbol for it stands in. */
    private static String storable(String raw) {
        return raw.replace('\0', '\u2400');
    }
}
