package io.lading.sources.jdbc;

import static io.lading.sources.jdbc.WatermarkState.BEGINNING;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.Bounds;
import io.lading.common.source.Offer;
import io.lading.common.source.Position;
import io.lading.common.text.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows whose column has passed the stored value. The edge is the range before it that rows may still join: ties, the overlap,
 * and whatever an open transaction may commit. It is read again only if its fingerprint has changed, and so are the rows without a value.
 */
record Watermark(Stamps stamps, Load load, String kind, boolean forced) implements Increment {
    /** How far back the edge reaches where open transactions cannot be seen. */
    private static final Duration RECENT_TIME = Duration.ofHours(1);

    private static final BigDecimal RECENT_NUMBERS = BigDecimal.valueOf(10_000);
    private static final int RECENT_ROWS = 10_000;
    /** So that the edge stays short enough to be listed. */
    private static final int MOST_WIDENINGS = 3;

    /** How far a run reads, and where its edge begins. */
    private record Reach(String to, String edgeFrom, WatermarkState.@Nullable Pending pending, int widenings) {
        Reach(String to, String edgeFrom, WatermarkState.@Nullable Pending pending) {
            this(to, edgeFrom, pending, 0);
        }
    }

    @Override
    public Optional<Bounds> fix(@Nullable Position position, List<String> notes) {
        WatermarkState stored = WatermarkState.of(position == null ? "" : position.fingerprint());
        boolean hasKey = !load.target().key().isEmpty();
        if (!hasOtherQuery(stored) || (forced && !hasKey)) {
            return fixFrom(position, stored, notes);
        }
        if (!hasKey) {
            throw new LadingException(
                    ErrorCode.CHOICE_NEEDED,
                    "The query has changed, so it may now select rows before the position. To load those too, empty the target and use: lading checkpoint reset "
                            + load.name()
                            + " --reason TEXT\nTo go on from the position, use: lading run --force --only "
                            + load.name());
        }
        notes.add("The query has changed, so all its rows are read.");
        return fix(null, notes);
    }

    /** They take no row, and have the next run read all. */
    Bounds backToTheBeginning() {
        return new Bounds(null, false, BEGINNING, new Position(kind, BEGINNING, ""), "");
    }

    private boolean hasOtherQuery(WatermarkState state) {
        return state.origin() != null
                && !state.origin().selection().equals(stamps.table().selection());
    }

    private Optional<Bounds> fixFrom(@Nullable Position position, WatermarkState stored, List<String> notes) {
        String reached = position == null ? BEGINNING : position.reached();
        RowPrints prints = RowPrints.after(stored, stamps, load);
        boolean sameColumns = prints.areThoseOf(stored);
        WatermarkState before = sameColumns ? stored : stored.unlisted();
        String newest = newest(reached, notes);
        Reach reach = newest == null && before.pending() == null
                ? new Reach(reached, edgeFrom(before, reached), null, widenings(before, reached))
                : reach(before, reached, requireNonNullElse(newest, reached), notes);

        // The new edge first: whatever it holds was then there to change the old one's fingerprint.
        WatermarkState after = state(reach, prints, before, prints.ofUnstamped(before.unstampedPrint()));
        boolean sameRange = reach.to().equals(reached) && reach.edgeFrom().equals(edgeFrom(before, reached));
        boolean edgeChanged = !EdgeRows.areSame(
                before.edge(),
                sameRange && sameColumns
                        ? after.edge()
                        : RowPrints.asIn(before, stamps, load)
                                .ofEdge(edgeFrom(before, reached), reached, before.edgePrint())
                                .fingerprint());
        boolean unstampedChanged = !EdgeRows.areSame(before.unstamped(), after.unstamped());
        if (newest == null && sameColumns && (edgeChanged || after.edge().equals(EdgeRows.NONE))) {
            requireNoRestart(before, prints, reached);
        }
        if (sameRange
                && !edgeChanged
                && !unstampedChanged
                && Objects.equals(before.pending(), after.pending())
                && !hasOtherQuery(before)) {
            return Optional.empty();
        }
        requireKnownRows(before, after);

        Position next = new Position(
                kind, reach.to(), Json.write(after.with(prints.origin().orElse(before.origin()))));
        String from = edgeChanged ? edgeFrom(before, reached) : reached;
        return Optional.of(new Bounds(
                from.equals(BEGINNING) ? null : from,
                edgeChanged,
                reach.to(),
                next,
                position == null ? "" : Json.write(before),
                EdgeRows.isListed(before.edge())));
    }

    @Override
    public Selection select(Bounds bounds) {
        WatermarkState before = WatermarkState.of(bounds.edgeBefore());
        WatermarkState next = WatermarkState.of(bounds.next().fingerprint());
        String from = requireNonNullElse(bounds.from(), BEGINNING);
        Sql stamped = stamps.between(from, bounds.includesFrom(), bounds.to());
        Sql place = Sql.of(
                "CASE WHEN {} THEN {} ELSE {} + CASE WHEN {} THEN {} ELSE 0 END END + {}",
                stamps.isMissing(),
                Sql.number(RowSieve.UNSTAMPED),
                Sql.number(bounds.includesFrom() ? RowSieve.READ_AGAIN : 0),
                stamps.between(edgeFrom(next, bounds.to()), true, bounds.to()),
                Sql.number(RowSieve.IN_NEW_EDGE),
                amongOthers(before));
        boolean sifts = load.target().key().isEmpty()
                || bounds.includesFrom()
                || !before.unstamped().equals(EdgeRows.NONE);
        return new Selection(
                stamps.table().relation(),
                EdgeRows.areSame(before.unstamped(), next.unstamped())
                        ? stamped
                        : Sql.of("({} OR {})", stamped, stamps.isMissing()),
                List.of(),
                false,
                !sifts
                        ? null
                        : new Sifting(
                                place,
                                new RowSieve(
                                        load,
                                        before,
                                        next,
                                        RowPrints.asIn(next, stamps, load).columns(),
                                        stamps.column())));
    }

    @Override
    public Optional<String> probe() {
        return stamps.table().openTransactions().lasting().isPresent()
                ? Optional.empty()
                : Optional.of(
                        "its open transactions cannot be seen, which takes VIEW SERVER STATE on SQL Server and PROCESS on MySQL, so late commits are looked for only among the most recent rows");
    }

    @Override
    public Position parse(String written, @Nullable Position from) {
        String to = stamps.parse(written);
        WatermarkState before = WatermarkState.of(from == null ? "" : from.fingerprint());
        return new Position(
                kind,
                to,
                Json.write(state(
                        new Reach(to, stamps.minus(to, stamps.overlap()), null),
                        RowPrints.after(before, stamps, load),
                        before.unlisted(),
                        new WatermarkState.Print(before.unstamped(), null))));
    }

    @Override
    public Selection between(Position first, Position second) {
        return Selection.of(stamps.table().relation(), stamps.between(first.reached(), false, second.reached()));
    }

    @Override
    public Selection upTo(Position position) {
        return between(new Position(kind, BEGINNING, ""), position);
    }

    @Override
    public Optional<Offer.Blocked> blocked(Position position) {
        return Optional.ofNullable(WatermarkState.of(position.fingerprint()).pending())
                .map(pending -> new Offer.Blocked(
                        owners(pending), Duration.between(Instant.ofEpochMilli(pending.sinceMillis()), stamps.now())));
    }

    /** One row stamped in the future would otherwise hide every change until then. */
    private @Nullable String newest(String reached, List<String> notes) {
        Sql past = stamps.type().isMoment()
                ? Sql.of("{} <= {}", stamps.value(), stamps.constant(stamps.clock()))
                : Sql.text("1 = 1");
        long waiting = stamps.count(Sql.of("NOT ({})", past));
        if (waiting > 0) {
            notes.add("Rows that wait, since their " + stamps.column().name() + " is after the source's clock in "
                    + stamps.zone() + ": " + waiting + ".");
        }
        return stamps.newest(
                reached.equals(BEGINNING)
                        ? past
                        : Sql.of("{} AND {} > {}", past, stamps.value(), stamps.constant(reached)));
    }

    /** The newest stamp was read first. It is settled once the transactions that are open after that have ended, since later ones stamp no lower. */
    private Reach reach(WatermarkState before, String reached, String newest, List<String> notes) {
        List<OpenTransaction> open = stamps.table().openTransactions().lasting().orElse(null);
        if (open == null) {
            int widenings = widenings(before, reached);
            String recent = recent(newest, 1L << widenings);
            notes.add(
                    "The source does not show its open transactions, so rows that commit late are looked for only among the most recent.");
            return new Reach(newest, earlier(stamps.leastAfter(newest), recent), null, widenings);
        }
        if (open.isEmpty()) {
            return new Reach(newest, stamps.leastAfter(newest), null);
        }

        WatermarkState.Pending old = before.pending();
        // One that is still open keeps its place, or a busy source would never settle.
        WatermarkState.Pending pending =
                old != null && open.stream().anyMatch(now -> OpenTransactions.includes(old.transactions(), now))
                        ? old
                        : new WatermarkState.Pending(
                                old == null ? reached : old.upTo(),
                                newest,
                                open,
                                stamps.now().toEpochMilli());
        String edgeFrom = stamps.leastAfter(pending.settled());
        if (load.target().key().isEmpty()
                && stamps.count(stamps.between(edgeFrom, true, newest)) > EdgeRows.mostListedFor(load)) {
            String to = earlier(reached, pending.settled()).equals(reached) ? pending.settled() : reached;
            notes.add("Rows that wait for the open transaction of " + owners(pending) + ": "
                    + stamps.count(stamps.between(to, false, newest)) + ".");
            return new Reach(to, edgeFrom, pending);
        }
        notes.add("Rows that the open transaction of " + owners(pending) + " commits come with a later run.");
        return new Reach(newest, edgeFrom, pending);
    }

    /** Each run that finds late rows looks twice as far back from then on. */
    private int widenings(WatermarkState before, String reached) {
        boolean hasLateRows = stamps.count(stamps.between(edgeFrom(before, reached), true, reached))
                > EdgeRows.countIn(before.edge());
        return Math.min(MOST_WIDENINGS, before.widenings() + (hasLateRows ? 1 : 0));
    }

    private String recent(String newest, long times) {
        String from = stamps.type().isMoment()
                ? stamps.minus(newest, RECENT_TIME.multipliedBy(times))
                : stamps.type().isNumeric()
                        ? new BigDecimal(newest)
                                .subtract(RECENT_NUMBERS.multiply(BigDecimal.valueOf(times)))
                                .max(BigDecimal.ZERO)
                                .min(new BigDecimal(newest))
                                .toPlainString()
                        : newest;
        Sql range = stamps.between(from, true, newest);
        int most = (int) (RECENT_ROWS * times);
        return stamps.count(range) <= most
                ? from
                : stamps.startOfNewest(range, most).orElse(newest);
    }

    private String earlier(String one, String other) {
        return one.equals(BEGINNING) || other.equals(BEGINNING)
                ? BEGINNING
                : stamps.isNoLater(one, other) ? one : other;
    }

    /** A load with a target can ask that which of the rows at one watermark it has. */
    private void requireKnownRows(WatermarkState before, WatermarkState after) {
        if (!load.target().key().isEmpty()) {
            return;
        }
        if (!before.unstamped().equals(EdgeRows.NONE)
                && EdgeRows.changes(before.unstamped(), after.unstamped()).isEmpty()) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "Too many of the rows without a watermark have changed at once, or the source has lost a column, so nothing tells which of them are new. Give the load a 'key'.");
        }
        if (!load.hasTarget() && !EdgeRows.isListed(after.edge())) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "More than 100,000 rows share the last watermark, and nothing tells which of them are new. Give the load a 'key'.");
        }
    }

    /** A first reading has no earlier rows to tell, and is spared the count. */
    private Sql amongOthers(WatermarkState before) {
        if (before.edge().equals(EdgeRows.NONE)) {
            return Sql.text("0");
        }
        if (load.target().key().isEmpty()) {
            return Sql.of("CASE WHEN {} THEN {} ELSE 0 END", stamps.isAlone(), Sql.number(RowSieve.ALONE));
        }
        List<TableColumn> key = stamps.table().keyOf(load);
        return key.isEmpty()
                ? Sql.text("0")
                : Sql.of(
                        "CASE WHEN RANK() OVER (PARTITION BY {} ORDER BY {}) = 1 THEN {} ELSE 0 END",
                        Sql.join(", ", key, stamps.table()::value),
                        stamps.value(),
                        Sql.number(RowSieve.FIRST_OF_KEY));
    }

    private WatermarkState state(Reach reach, RowPrints prints, WatermarkState before, WatermarkState.Print unstamped) {
        WatermarkState.Print edge = prints.ofEdge(reach.edgeFrom(), reach.to(), before.edgePrint());
        return new WatermarkState(
                edge.fingerprint(),
                reach.edgeFrom(),
                unstamped.fingerprint(),
                reach.pending(),
                prints.names(),
                null,
                reach.widenings(),
                edge.sum(),
                unstamped.sum());
    }

    /** Numbers that begin again would all be taken for loaded ones. */
    private void requireNoRestart(WatermarkState before, RowPrints prints, String reached) {
        if (before.origin() != null
                && !forced
                && prints.origin().hasRestartedSince(before.origin())
                && stamps.count(stamps.between(reached, true, reached)) == 0) {
            throw new LadingException(
                    ErrorCode.CHOICE_NEEDED,
                    "The source's " + stamps.column().name()
                            + " is now below the position in every row, and its first row is another, as after a restart of its numbers. To read it all, use: lading checkpoint reset "
                            + load.name()
                            + " --reason TEXT\nThen, or to go on without that, use: lading run --force --only "
                            + load.name());
        }
    }

    private String edgeFrom(WatermarkState state, String reached) {
        return state.edgeFrom() != null ? state.edgeFrom() : stamps.minus(reached, stamps.overlap());
    }

    private static String owners(WatermarkState.Pending pending) {
        return OpenTransactions.owners(pending.transactions());
    }
}
