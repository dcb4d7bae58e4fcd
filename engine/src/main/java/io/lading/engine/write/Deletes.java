package io.lading.engine.write;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.RowLimit;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.ledger.Counter;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a load takes out of its target besides a window: all of it, the keys that a complete extract lacks, or those of delete events.
 *
 * @param hasUnreadableKey whether a rejected row of a complete extract might stand for any key
 */
public record Deletes(TargetWrites writes, boolean hasUnreadableKey) {
    private static final RowLimit DEFAULT_LIMIT = RowLimit.parse("50%");
    private static final long LEAST_GUARDED_ROWS = 100;

    public static Deletes of(TargetWrites writes, Session session) {
        IncomingRows rows = writes.rows();
        Deletes readable = new Deletes(writes, false);
        return new Deletes(
                writes,
                readable.isCompleteExtract()
                        && readable.sparesRejectedKeys()
                        && !readable.sparesAll()
                        && session.exists(Sql.of(
                                "SELECT 1 FROM ({}) s WHERE s._malformed IS NOT NULL OR {}",
                                rows.withStatus(RowStatus.REJECTED, true),
                                Sql.join(
                                        " OR ",
                                        writes.target().key(),
                                        column -> Sql.of("{} IS NULL", rows.value(column))))));
    }

    /** A target is not emptied for want of valid rows, unless the load allows it. */
    boolean sparesAll() {
        return validRows() == 0 && !writes.target().allowEmpty();
    }

    boolean sparesRejectedKeys() {
        return !writes.target().key().isEmpty() && writes.record().counts().rejected() > 0;
    }

    /** Stops an extract that may have been cut off. */
    public void requireWithinLimit(Staging staging) {
        Target target = writes.target();
        boolean ofWindow = target.mode().replaces() == Target.Scope.WINDOW;
        Sql events = writes.rows().withStatus(RowStatus.DELETE_EVENT, true);
        boolean ofLostKeys = writes.rows().load().looksForLostKeys();
        if (ofLostKeys ? staging.count(events) == 0 : ofWindow ? sparesAll() : !deletesAbsentRows()) {
            return;
        }
        Function<Sql, Long> count =
                condition -> staging.count(Sql.of("SELECT 1 AS one {}", writes.targetRows(condition)));
        long there = count.apply(
                ofWindow ? TargetWindow.rows(writes) : writes.managed().isLive());
        if (target.maxDeleted() == null && there < LEAST_GUARDED_ROWS) {
            return;
        }
        RowLimit limit = requireNonNullElse(target.maxDeleted(), DEFAULT_LIMIT);
        // A window's keys may all be new, so only its size tells.
        long gone = target.key().isEmpty()
                ? there - validRows()
                : ofWindow
                        ? there - writes.record().counts().staged()
                        : count.apply(
                                ofLostKeys
                                        ? Sql.of("{} AND {}", writes.managed().isLive(), writes.hasKeyOf(events))
                                        : absent());
        if (limit.isExceeded(gone, there)) {
            throw new LadingException(
                    ErrorCode.TOO_MANY_DELETES,
                    "The extract lacks " + gone + " of the " + there + " rows in " + (ofWindow ? "its window of " : "")
                            + writes.table() + ", which is more than max_deleted (" + limit
                            + "), so the table was not touched. If the extract is whole, raise max_deleted and resume.");
        }
    }

    /** True for a row that the load takes out or retires, be it only to put it back. Empty if it takes none. */
    public Optional<Sql> outgoing() {
        Target target = writes.target();
        if (target.mode().replaces() == Target.Scope.WINDOW) {
            return Optional.of(TargetWindow.rows(writes)).filter(any -> !sparesAll());
        }
        if (deletesAbsentRows()) {
            return Optional.of(target.key().isEmpty() ? TargetWrites.ALWAYS : absent());
        }
        return Optional.of(writes)
                .filter(any -> writes.rows().load().hasDeleteEvents() && target.deletes() != Target.Deletes.IGNORE)
                .map(any -> Sql.of(
                        "{} AND {}",
                        writes.managed().isLive(),
                        writes.hasKeyOf(writes.rows().withStatus(RowStatus.DELETE_EVENT, true))));
    }

    Change everything() {
        return new Change.Delete(
                writes.table(), Sql.of("NOT {}", writes.managed().isPlaceholder()), null);
    }

    List<Change> afterLastChunk() {
        List<Change> changes = new ArrayList<>(writes.rows().load().hasDeleteEvents() ? ofDeleteEvents() : List.of());
        if (!writes.target().key().isEmpty() && deletesAbsentRows()) {
            changes.add(retire(absent()));
        }
        if (isCompleteExtract() && sparesAll()) {
            changes.add(
                    new Change.Note("No row was valid, so nothing was deleted; allow_empty: true empties the target."));
        }
        unreadableKeyWarning().map(Change.Note::new).ifPresent(changes::add);
        return changes;
    }

    Optional<String> unreadableKeyWarning() {
        return Optional.of(
                        writes.target().deletes() != Target.Deletes.IGNORE
                                ? "A rejected row's key cannot be read, so nothing was deleted."
                                : "A rejected row's key cannot be read. If the table had a row with that key, the new extract has taken it out.")
                .filter(words -> hasUnreadableKey);
    }

    private List<Change> ofDeleteEvents() {
        boolean deletes = writes.target().deletes() != Target.Deletes.IGNORE;
        Sql events = writes.rows().withStatus(RowStatus.DELETE_EVENT, true);
        Sql applies = deletes ? writes.inTarget(writes.managed().isLive()) : Sql.text("1 = 0");
        List<Change> changes = new ArrayList<>(List.of(
                new Change.Count(Counter.DELETE_EVENTS, Sql.of("FROM ({}) s WHERE {}", events, applies)),
                new Change.Count(Counter.UNCHANGED, Sql.of("FROM ({}) s WHERE NOT ({})", events, applies))));
        if (deletes) {
            changes.add(retire(Sql.of("{} AND {}", writes.managed().isLive(), writes.hasKeyOf(events))));
        }
        return changes;
    }

    private long validRows() {
        return writes.record().counts().staged() - writes.record().counts().rejected();
    }

    private boolean isCompleteExtract() {
        return writes.rows().load().takesCompleteExtract()
                && writes.record().extraction().complete();
    }

    private boolean deletesAbsentRows() {
        return isCompleteExtract()
                && !sparesAll()
                && (writes.target().mode().replaces() == Target.Scope.TABLE
                        || (writes.target().deletes() != Target.Deletes.IGNORE && !hasUnreadableKey));
    }

    /** True for a row that would go, and not come back, because the extract lacks its key. */
    Sql lacking() {
        return writes.target().mode().replaces() == Target.Scope.WINDOW
                ? Sql.of(
                        "{} AND NOT {}",
                        TargetWindow.rows(writes),
                        writes.hasKeyOf(writes.rows().all(false)))
                : absent();
    }

    /** Absent from all staged keys, rejected ones too. */
    private Sql absent() {
        ManagedColumns managed = writes.managed();
        return Sql.of(
                "{} AND NOT {} AND NOT {}",
                managed.isLive(),
                managed.isPlaceholder(),
                writes.hasKeyOf(writes.rows().all(writes.rows().hasLookupInKey())));
    }

    private Change retire(Sql condition) {
        return writes.target().mode().keepsVersions() || writes.target().deletes() == Target.Deletes.INACTIVE
                ? new Change.Retire(writes.table(), writes.managed().onRetire(), condition)
                : new Change.Delete(writes.table(), condition, null);
    }
}
