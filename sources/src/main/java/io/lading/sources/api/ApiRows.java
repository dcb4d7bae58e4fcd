package io.lading.sources.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceContext;
import io.lading.common.source.SourceRow;
import io.lading.common.text.Json;
import io.lading.sources.format.JsonRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of an API's rows, which are known by their numbers. */
final class ApiRows implements RowReader {
    private final ApiSource source;
    private final PageWalk walk;
    private final Supplier<Optional<ApiRows>> secondReading;
    private final JsonRows rows;
    private final @Nullable Stamps stamps;
    private final int stampPlace;
    private final Instant started;
    private @Nullable JsonParser parser;
    private int taken;
    private int firstPageRows;
    private boolean hasEnded;
    private final MetKeys keys;
    /** Whether a row that slips between two pages would be deleted, or left behind by the position. */
    private final boolean mindsSlips;

    private final boolean isResumed;
    private boolean haveKeysShifted;
    private Reached reached;
    private @Nullable BigDecimal greatestRank;

    /** @param place null to begin at the first row */
    ApiRows(
            ApiSource source,
            SourceContext context,
            PageWalk walk,
            @Nullable Place place,
            Clock clock,
            Supplier<Optional<ApiRows>> secondReading) {
        this.secondReading = secondReading;
        this.source = source;
        this.walk = walk;
        this.rows = new JsonRows(context.load().columns());
        this.stamps = source.watermark() == null ? null : new Stamps(context, source);
        this.stampPlace = stamps == null ? -1 : context.load().columns().indexOf(stamps.column());
        this.started = place == null ? walk.page().answer().time(clock) : Instant.ofEpochMilli(place.startedMillis());
        this.taken = place == null ? 0 : place.taken();
        this.mindsSlips = mindsSlips(source, context.load());
        this.isResumed = place != null;
        this.keys = new MetKeys(context.load(), mindsSlips);
        this.reached = place == null ? Reached.NOTHING : place.reached();
        this.greatestRank =
                stamps == null ? null : stamps.rank(reached.greatest()).orElse(null);
    }

    static boolean mindsSlips(ApiSource source, Load load) {
        return source.paging().isCounted()
                && load.hasTarget()
                && !load.target().key().isEmpty()
                && (source.watermark() != null
                        || load.target().deletes() != Target.Deletes.IGNORE
                        || load.target().mode().replaces() != Target.Scope.NOTHING);
    }

    @Override
    public @Nullable SourceRow next() {
        while (!hasEnded && taken == walk.page().size()) {
            if (keys.endPageInCircle()) {
                throw new LadingException(
                        ErrorCode.SOURCE_MISMATCH,
                        source.label() + " sends the same keys on page after page. Check the names in 'paging'.");
            }
            firstPageRows = walk.rowsBefore() == 0 ? taken : firstPageRows;
            hasEnded = !walk.advance();
            haveKeysShifted = hasEnded
                    && mindsSlips
                    && walk.rowsBefore() + walk.page().size() > firstPageRows
                    && (isResumed || !keys.allDiffer() || differsWhenReadAgain());
            parser = null;
            taken = 0;
        }
        if (hasEnded) {
            return null;
        }
        JsonNode element = nextElement();
        SourceRow row = rows.row(walk.rowsBefore() + ++taken, element, element::toString);
        see(
                stampPlace < 0 || row.malformed() != null
                        ? null
                        : row.values().get(stampPlace).text());
        keys.add(row);
        Place place = walk.place(taken, reached, started);
        return new SourceRow(row.line(), row.values(), row.malformed(), row.mark(), () -> Json.write(place));
    }

    /** Once all rows have been read, the highest watermark that can be the position. */
    Optional<String> greatest() {
        // Out of order, a number on a later page may be above that of a change to a page that had been read.
        return Optional.ofNullable(
                reached.hasFallen() && requireNonNull(stamps).column().type().isNumeric()
                        ? reached.greatestOfFirstPage()
                        : reached.greatest());
    }

    boolean mayHaveMissedRows() {
        return walk.mayHaveMissedRows() || haveKeysShifted;
    }

    /** Why it may have missed rows. */
    String doubt() {
        return walk.mayHaveMissedRows()
                ? "The total of " + source.label() + " moved while it was read"
                : isResumed
                        ? source.label() + " was read with a break"
                        : source.label() + " sent a key twice, other keys when it was read again, or too many to tell";
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(walk.notes());
        if (mayHaveMissedRows()) {
            notes.add(
                    doubt()
                            + ", so a row may have slipped between two pages. This run deletes nothing, and moves no position.");
        }
        notes.addAll(rows.notes("row of " + source.label()));
        return notes;
    }

    @Override
    public List<String> undeclared() {
        return rows.undeclared();
    }

    @Override
    public void close() {}

    /** One row deleted and another added leave the total as it was. */
    private boolean differsWhenReadAgain() {
        ApiRows again = walk.mayHaveMissedRows() ? null : secondReading.get().orElse(null);
        return again != null && Stream.generate(again::next).anyMatch(Objects::isNull) && !keys.areThoseOf(again.keys);
    }

    private JsonNode nextElement() {
        try {
            if (parser == null) {
                parser = walk.page().rows();
                for (int passed = 0; passed < taken; passed++) {
                    parser.nextToken();
                    parser.skipChildren();
                }
            }
            parser.nextToken();
            return JsonRows.ELEMENTS.readTree(parser);
        } catch (IOException e) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    "Row " + (walk.rowsBefore() + taken + 1) + " of " + source.label()
                            + " has a key twice, or a value that is not valid JSON.");
        }
    }

    private void see(@Nullable String stamp) {
        BigDecimal rank = stamps == null
                ? null
                : stamps.rank(stamp)
                        .filter(found -> requireNonNull(stamps).isSettled(found, started))
                        .orElse(null);
        if (rank != null && (greatestRank == null || rank.compareTo(greatestRank) > 0)) {
            reached = new Reached(
                    stamp, walk.rowsBefore() == 0 ? stamp : reached.greatestOfFirstPage(), reached.hasFallen());
            greatestRank = rank;
        } else if (rank != null && !reached.hasFallen() && rank.compareTo(requireNonNull(greatestRank)) < 0) {
            reached = new Reached(reached.greatest(), reached.greatestOfFirstPage(), true);
        }
    }
}
