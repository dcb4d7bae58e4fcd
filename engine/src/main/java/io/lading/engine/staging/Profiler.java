package io.lading.engine.staging;

import static io.lading.engine.staging.StagingTables.FAULTS;
import static io.lading.engine.staging.StagingTables.FIRST_VALUE;
import static io.lading.engine.staging.StagingTables.IN_LOOKUP_SAMPLE;
import static io.lading.engine.staging.StagingTables.MALFORMED;

import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType.Kind;
import io.lading.common.definition.Load;
import io.lading.engine.ledger.StagingProfile;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks at each row on its way to staging, for the load's {@link StagingProfile}. */
final class Profiler {
    private static final int NO_COLUMN = -1;

    /** Their converted values sort as the database sorts them. */
    private static final Set<Kind> ORDERED = Set.of(Kind.INTEGER, Kind.DATE, Kind.TIMESTAMP);

    private final List<Column> columns;
    private final int keyPlace;
    private final int windowPlace;
    private final DistinctNumbers keys = new DistinctNumbers();
    private final KeyRanges ranges = new KeyRanges();
    private boolean faultless = true;
    private long lastSampledRow;
    private @Nullable Object least;
    private @Nullable Object greatest;

    Profiler(StagingTables tables) {
        Load load = tables.load();
        this.columns = load.columns();
        this.keyPlace = place(column ->
                column.type().kind() == Kind.INTEGER && load.target().key().contains(column.name()));
        this.windowPlace = place(column -> ORDERED.contains(column.type().kind())
                && column.name().equals(load.target().windowColumn())
                && !load.isMasked(column.name()));
        if (tables.numberKey().isEmpty()
                || !load.keepsLineage()
                || !tables.dialect().keepsKeyRanges()) {
            ranges.giveUp();
        }
    }

    /** @param row in the order of {@link StagingTables#columns} */
    void see(long number, long file, long line, @Nullable Object[] row) {
        if (row[MALFORMED] != null) {
            faultless = false;
            return;
        }
        faultless &= row[FAULTS] == null;
        if (row[IN_LOOKUP_SAMPLE] != null) {
            lastSampledRow = number;
        }
        if (windowPlace != NO_COLUMN) {
            widenSpan(row[FIRST_VALUE + windowPlace]);
        }
        if (keyPlace != NO_COLUMN) {
            Long key = (Long) row[FIRST_VALUE + keyPlace];
            // Rows without a key count as one key, since some checks group them so.
            keys.add(key == null ? Long.MIN_VALUE : key);
            if (key != null && row[FIRST_VALUE + columns.size() + keyPlace] == null) {
                ranges.add(number, file, line, key);
            } else if (row[FAULTS] == null) {
                ranges.giveUp();
            }
        }
    }

    StagingProfile profile() {
        return new StagingProfile(
                faultless,
                keyPlace != NO_COLUMN && keys.areSurelyDistinct() ? name(keyPlace) : null,
                least == null
                        ? null
                        : new StagingProfile.Span(name(windowPlace), least.toString(), String.valueOf(greatest)),
                ranges.finish()
                        .map(all -> new StagingProfile.Ranges(name(keyPlace), all))
                        .orElse(null),
                lastSampledRow);
    }

    private void widenSpan(@Nullable Object value) {
        if (value != null) {
            least = least == null || precedes(value, least) ? value : least;
            greatest = greatest == null || precedes(greatest, value) ? value : greatest;
        }
    }

    private static boolean precedes(Object one, Object other) {
        return one instanceof Long number ? number < (Long) other : ((String) one).compareTo((String) other) < 0;
    }

    private int place(Predicate<Column> wanted) {
        return IntStream.range(0, columns.size())
                .filter(i -> wanted.test(columns.get(i)))
                .findFirst()
                .orElse(NO_COLUMN);
    }

    private String name(int place) {
        return columns.get(place).name();
    }
}
