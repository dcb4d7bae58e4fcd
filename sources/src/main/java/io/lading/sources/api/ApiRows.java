package io.lading.sources.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.definition.ApiSource;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reading of an API's rows, which are known by their numbers. */
final class ApiRows implements RowReader {
    private final ApiSource source;
    private final PageWalk walk;
    private final JsonRows rows;
    private final @Nullable Stamps stamps;
    private final int stampPlace;
    private final Instant started;
    private @Nullable JsonParser parser;
    private int taken;
    private boolean hasEnded;
    private @Nullable String greatest;
    private @Nullable BigDecimal greatestRank;

    /** @param place null to begin at the first row */
    ApiRows(ApiSource source, SourceContext context, PageWalk walk, @Nullable Place place, Clock clock) {
        this.source = source;
        this.walk = walk;
        this.rows = new JsonRows(context.load().columns());
        this.stamps = source.watermark() == null ? null : new Stamps(context, source);
        this.stampPlace = stamps == null ? -1 : context.load().columns().indexOf(stamps.column());
        this.started = place == null ? walk.page().answer().time(clock) : Instant.ofEpochMilli(place.startedMillis());
        this.taken = place == null ? 0 : place.taken();
        see(place == null ? null : place.greatest());
    }

    @Override
    public @Nullable SourceRow next() {
        while (!hasEnded && taken == walk.page().size()) {
            hasEnded = !walk.advance();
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
        Place place = walk.place(taken, greatest, started);
        return new SourceRow(row.line(), row.values(), row.malformed(), row.mark(), () -> Json.write(place));
    }

    /** Once all rows have been read, the highest watermark that can be the position. */
    Optional<String> greatest() {
        return Optional.ofNullable(greatest);
    }

    boolean mayHaveMissedRows() {
        return walk.mayHaveMissedRows();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(walk.notes());
        if (mayHaveMissedRows()) {
            notes.add(
                    "The total of " + source.label()
                            + " moved while it was read, so a row may have slipped between two pages. This run deletes nothing, and moves no position.");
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
            greatest = stamp;
            greatestRank = rank;
        }
    }
}
