package io.lading.sources.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.ApiPaging;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.source.Bounds;
import io.lading.common.source.Checkpoint;
import io.lading.common.source.Extract;
import io.lading.common.source.ExtractRequest;
import io.lading.common.source.Offer;
import io.lading.common.source.Position;
import io.lading.common.source.PositionMove;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourceContext;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.common.source.Split;
import io.lading.common.text.Json;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads an API as one part, whose offsets are its pages' tokens. Only the reading tells how far its position moves. */
public final class ApiConnector implements SourceConnector {
    private static final int MOST_SAMPLED_ROWS = 5;

    private final SourceContext context;
    private final ApiSource source;
    private final Clock clock;
    private final Supplier<Pages> opener;
    private @Nullable Pages opened;
    private @Nullable ApiRows reading;
    /** What {@link #canResume} has fetched. */
    private @Nullable PageWalk resumed;

    public ApiConnector(SourceContext context, ApiSource source, Clock clock) {
        this(context, source, clock, () -> new ApiClient(source, context, clock));
    }

    private ApiConnector(SourceContext context, ApiSource source, Clock clock, Supplier<Pages> opener) {
        this.context = context;
        this.source = source;
        this.clock = clock;
        this.opener = opener;
    }

    /** For a test: the file CONNECTION/PATH.json in this folder is the API's only page. */
    public static ApiConnector ofFile(SourceContext context, ApiSource source, Path folder, Clock clock) {
        ApiSource onePage = new ApiSource(
                source.server(),
                source.path(),
                source.parameters(),
                source.body(),
                source.rows(),
                ApiPaging.NONE,
                source.watermark(),
                source.nulls());
        return new ApiConnector(
                context,
                onePage,
                clock,
                () -> new SavedPages(folder.resolve(source.server().name()), source.rows()));
    }

    @Override
    public List<Column> describe() {
        return context.load().columns();
    }

    @Override
    public Offer offer(ExtractRequest request) {
        Bounds bounds = source.watermark() == null
                ? null
                : Optional.ofNullable(request.keptBounds())
                        .orElseGet(() -> bounds(
                                Optional.ofNullable(request.position())
                                        .map(Position::reached)
                                        .filter(reached -> !reached.isEmpty())
                                        .orElse(null),
                                null));
        return new Offer(
                new Extract(List.of(SourcePart.named(source.label())), describe(), bounds == null, bounds),
                "",
                "",
                List.of(),
                null,
                null);
    }

    @Override
    public List<Split> split(Extract extract, int most) {
        return List.of(Split.whole(extract.parts().size()));
    }

    /** Only if its page is still to be had, and has the rows that it had. */
    @Override
    public boolean canResume(Extract extract, Split split, Checkpoint after) {
        // After a break nothing tells whether pages have shifted, and a window cannot be replaced without deleting.
        if (ApiRows.mindsSlips(source, context.load())
                && context.load().target().mode().replaces() == Target.Scope.WINDOW) {
            return false;
        }
        Place place = Json.read(after.offset(), Place.class);
        try {
            resumed = walk(from(extract), place);
        } catch (LadingException e) {
            // APIs tell of an expired token in each of these ways.
            if (e instanceof Pages.Refusal || e instanceof Pages.Fault || e.code() == ErrorCode.SOURCE_MISMATCH) {
                return false;
            }
            throw e;
        }
        return resumed.fingerprint().equals(place.fingerprint());
    }

    @Override
    public RowReader open(Extract extract, SourcePart part, Split split, @Nullable Checkpoint after) {
        Place place = after == null ? null : Json.read(after.offset(), Place.class);
        reading = new ApiRows(
                source,
                context,
                place == null ? walk(from(extract), null) : requireNonNull(resumed),
                place,
                clock,
                this::secondReading);
        return reading;
    }

    @Override
    public Extract conclude(Extract read) {
        ApiRows rows = requireNonNull(reading);
        Load load = context.load();
        if (rows.mayHaveMissedRows()
                && load.hasTarget()
                && (load.target().key().isEmpty() || load.target().mode().replaces() == Target.Scope.WINDOW)) {
            throw new LadingException(
                    ErrorCode.SOURCE_CHANGED,
                    rows.doubt() + ", so rows may be missing or doubled, and "
                            + (load.target().key().isEmpty()
                                    ? "without a 'key' nothing tells which"
                                    : "its window would lose them")
                            + ". Nothing was loaded. Start a new run.");
        }
        Bounds bounds = read.bounds() == null
                ? null
                : bounds(
                        from(read),
                        rows.greatest().filter(any -> !rows.mayHaveMissedRows()).orElse(null));
        return new Extract(
                read.parts(),
                read.columns(),
                read.complete() && !rows.mayHaveMissedRows(),
                bounds,
                read.filled(),
                read.listedKey());
    }

    /** It reads the rows between the two. */
    @Override
    public PositionMove previewMove(@Nullable Position from, String written) {
        Stamps stamps = new Stamps(context, source);
        BigDecimal to = stamps.rank(written)
                .orElseThrow(() -> new UsageException(
                        "'" + written + "' is no value of " + stamps.column().name() + ". Write it as the API does."));
        Optional<BigDecimal> now = stamps.rank(from == null ? null : from.reached());
        boolean goesBack = now.filter(rank -> rank.compareTo(to) > 0).isPresent();
        int place = describe().indexOf(stamps.column());
        List<String> sample = new ArrayList<>();
        long count = 0;
        ApiRows rows = new ApiRows(
                source,
                context,
                walk(
                        goesBack
                                ? written
                                : now.isEmpty() ? null : requireNonNull(from).reached(),
                        null),
                null,
                clock,
                Optional::empty);
        for (SourceRow row = rows.next(); row != null; row = rows.next()) {
            String stamp = row.malformed() == null ? row.values().get(place).text() : null;
            if (stamps.rank(stamp)
                            .filter(rank -> goesBack
                                    ? rank.compareTo(to) > 0 && rank.compareTo(now.orElseThrow()) <= 0
                                    : rank.compareTo(to) <= 0
                                            && now.filter(reached -> rank.compareTo(reached) <= 0)
                                                    .isEmpty())
                            .isPresent()
                    && ++count <= MOST_SAMPLED_ROWS) {
                sample.add(stamps.column().name() + " " + (stamps.column().sensitive() ? Column.MASK : stamp));
            }
        }
        PositionMove.Affected between = new PositionMove.Affected(count, sample);
        PositionMove.Affected none = new PositionMove.Affected(0, List.of());
        return new PositionMove(from, position(written), goesBack ? between : none, goesBack ? none : between);
    }

    @Override
    public String probe() {
        return source.label() + " can be read; rows on its first page: "
                + walk(null, null).page().size();
    }

    /** Only a complete extract deletes rows, and so is worth it. */
    private Optional<ApiRows> secondReading() {
        return source.watermark() != null
                ? Optional.empty()
                : Optional.of(new ApiRows(source, context, walk(null, null), null, clock, Optional::empty));
    }

    private PageWalk walk(@Nullable String position, @Nullable Place place) {
        opened = opened != null ? opened : opener.get();
        return new PageWalk(
                source,
                opened,
                new Calls(
                        source,
                        context,
                        opened.base(),
                        position != null || source.watermark() == null
                                ? position
                                : source.watermark().start()),
                place);
    }

    private static @Nullable String from(Extract extract) {
        return extract.bounds() == null ? null : extract.bounds().from();
    }

    /** The position never goes back. Empty text stands for none. */
    private Bounds bounds(@Nullable String from, @Nullable String greatest) {
        Stamps stamps = new Stamps(context, source);
        boolean rises = greatest != null
                && stamps.rank(from)
                        .filter(rank -> rank.compareTo(stamps.rank(greatest).orElseThrow()) >= 0)
                        .isEmpty();
        String reached = requireNonNullElse(rises ? greatest : from, "");
        return new Bounds(from, false, rises ? reached : "its end", position(reached), "");
    }

    private Position position(String reached) {
        return new Position(source.positionKind().orElseThrow(), reached, "");
    }
}
