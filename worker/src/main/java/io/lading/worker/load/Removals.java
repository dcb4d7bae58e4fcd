package io.lading.worker.load;

import static io.lading.worker.load.TargetWrites.DELETED;
import static io.lading.worker.load.TargetWrites.UNCHANGED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.RowLimit;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.validate.WindowBounds;
import java.util.Optional;

/** What a load takes out of its target: a window, all of it, keys that a complete extract lacks, or those of delete events. */
final class Removals {
    private static final RowLimit DEFAULT_LIMIT = RowLimit.parse("50%");
    private static final long SMALL_TARGET_ROWS = 1000;

    private final TargetWrites writes;
    private final LoadJob job;
    private final IncomingRows rows;
    private final Target target;
    private final RowCounts account;

    Removals(TargetWrites writes) {
        this.writes = writes;
        this.job = writes.job();
        this.rows = writes.rows();
        this.target = job.load().target();
        this.account = writes.record().account();
    }

    /** A target is not emptied for want of valid rows, unless the load allows it. */
    boolean sparesAll() {
        return account.staged() == account.rejected() && !target.allowEmpty();
    }

    /** Stops an extract that may have been cut off. */
    void limit() {
        if (!judgesAbsence()) {
            return;
        }
        long there = countInTarget(writes.managed().isLive());
        RowLimit limit = requireNonNullElse(target.maxDeleted(), DEFAULT_LIMIT);
        if (target.maxDeleted() == null && there <= SMALL_TARGET_ROWS) {
            return;
        }
        long gone = target.key().isEmpty() ? there - (account.staged() - account.rejected()) : countInTarget(absent());
        if (limit.isExceeded(gone, there)) {
            throw new LadingException(
                    ErrorCode.TOO_MANY_DELETES,
                    "The extract lacks " + gone + " of the " + there + " rows in " + writes.table()
                            + ", which is more than max_deleted (" + limit
                            + "), so the table was not touched. If the extract is whole, raise max_deleted and resume.");
        }
    }

    /** The old row of a rejected key is spared: its new one is faulty, not gone. */
    Batch deleteWindow(Batch batch, boolean inChunks) {
        Sql condition = inWindow();
        if (sparesRejectedKeys()) {
            condition = Sql.of("{} AND NOT {}", condition, writes.hasKeyOf(rows.judged(Verdict.REJECTED, true)));
        }
        return delete(batch, inChunks ? "delete-some" : "delete", condition);
    }

    boolean sparesRejectedKeys() {
        return !target.key().isEmpty() && account.rejected() > 0;
    }

    WindowBounds window() {
        return WindowBounds.of(
                job, job.dialect(), windowColumn().name(), windowColumn().type());
    }

    TableColumn windowColumn() {
        return writes.table().requireColumn(requireNonNull(target.windowColumn()));
    }

    Sql inWindow() {
        return window().contain(writes.managed().stored(windowColumn()));
    }

    /** An incoming key's old row goes, wherever it lies. */
    Batch deleteIncomingKeys(Batch batch, long after, long through) {
        return target.key().isEmpty() ? batch : delete(batch, "delete", writes.hasKeyOf(rows.valid(after, through)));
    }

    void deleteAll(Batch batch) {
        delete(batch, "delete", Sql.of("NOT {}", writes.managed().isPlaceholder()));
    }

    /** Once every valid row is in. */
    void afterLastChunk(Batch batch) {
        if (job.load().isChangeFeed()) {
            applyDeleteEvents(batch);
        }
        if (!target.key().isEmpty() && judgesAbsence()) {
            retire(batch, absent());
        }
        note().ifPresent(note -> {
            batch.add(job.ledger().note(writes.record(), note));
            if (!sparesAll()) {
                job.reporter().unreadableKey(writes.record(), note);
            }
        });
    }

    private Optional<String> note() {
        if (!job.load().takesCompleteExtract() || !writes.record().extraction().complete()) {
            return Optional.empty();
        }
        if (sparesAll()) {
            return Optional.of("No row was valid, so nothing was deleted; allow_empty: true empties the target.");
        }
        return Optional.of(
                        target.deletes() != Target.Deletes.NONE
                                ? "A rejected row's key cannot be read, so nothing was deleted."
                                : "A rejected row's key cannot be read, so its old row, if it had one, was not spared.")
                .filter(words -> hasUnreadableKey());
    }

    private void applyDeleteEvents(Batch batch) {
        Sql events = rows.judged(Verdict.DELETE_EVENT, true);
        Sql applies = target.deletes() == Target.Deletes.NONE
                ? Sql.text("1 = 0")
                : writes.inTarget(writes.managed().isLive());
        batch.add(writes.tally("delete_events", Sql.of("FROM ({}) s WHERE {}", events, applies)))
                .add(writes.tally(UNCHANGED, Sql.of("FROM ({}) s WHERE NOT ({})", events, applies)));
        if (target.deletes() != Target.Deletes.NONE) {
            retire(batch, Sql.of("{} AND {}", writes.managed().isLive(), writes.hasKeyOf(events)));
        }
    }

    private boolean judgesAbsence() {
        return writes.record().extraction().complete()
                && !sparesAll()
                && (target.mode() == Target.Mode.REPLACE
                        || (target.deletes() != Target.Deletes.NONE && !hasUnreadableKey()));
    }

    /** Judged against all staged keys, rejected ones too. */
    private Sql absent() {
        ManagedColumns managed = writes.managed();
        return Sql.of(
                "{} AND NOT {} AND NOT {}",
                managed.isLive(),
                managed.isPlaceholder(),
                writes.hasKeyOf(rows.all(rows.hasLookupInKey())));
    }

    private boolean hasUnreadableKey() {
        return sparesRejectedKeys()
                && job.session()
                        .exists(Sql.of(
                                "SELECT 1 FROM ({}) s WHERE s._malformed IS NOT NULL OR {}",
                                rows.judged(Verdict.REJECTED, true),
                                Sql.join(" OR ", target.key(), column -> Sql.of("{} IS NULL", rows.value(column)))));
    }

    private void retire(Batch batch, Sql condition) {
        if (target.mode() == Target.Mode.HISTORY || target.deletes() == Target.Deletes.INACTIVE) {
            batch.counted(
                    writes.statement("update-where")
                            .with(
                                    "assignments",
                                    writes.assignments(writes.managed().onRetire()))
                            .with("condition", condition),
                    writes.count(DELETED));
        } else {
            delete(batch, "delete", condition);
        }
    }

    private Batch delete(Batch batch, String statement, Sql condition) {
        return batch.counted(
                writes.statement(statement)
                        .with("most", Sql.number(job.load().batchRows()))
                        .with("condition", condition),
                writes.count(DELETED));
    }

    private long countInTarget(Sql condition) {
        return rows.count(
                Sql.of("SELECT 1 AS one FROM {} t WHERE {}", writes.table().quoted(job.dialect()), condition));
    }
}
