package io.lading.worker.load;

import static java.util.Objects.requireNonNull;

import io.lading.common.concurrent.Background;
import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.worker.ledger.LoadJob;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes every other chunk in a twin session, on a database that gives a writing statement one processor only. The first chunk
 * of a pair holds the load's row in the ledger, which the second needs for its counts, so they commit in their order.
 */
final class SecondWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SecondWriter.class);

    private final TargetWrites writes;
    private final LoadJob job;
    private boolean asked;
    private @Nullable Session twin;

    SecondWriter(TargetWrites writes) {
        this.writes = writes;
        this.job = writes.job();
    }

    /** False if the target takes one writer only, or the server has no session to spare. */
    boolean joins() {
        if (!asked) {
            asked = true;
            if (suitsTarget()) {
                open();
            }
        }
        return twin != null;
    }

    /**
     * @param opening moves the checkpoint over the first chunk, and so locks the load's row
     * @param second waits for that row as it counts its writes, and then moves the checkpoint on, or is refused
     * @param afterFirstOnly runs before the second's failure is thrown
     */
    void commitBoth(Batch opening, Batch first, Batch second, Runnable afterFirstOnly) {
        Session other = requireNonNull(twin);
        CompletableFuture<Void> locked = new CompletableFuture<>();
        CompletableFuture<Void> written = locked.thenRunAsync(
                () -> job.fences().commitIn(other, second),
                work -> Background.threads("second-writer").newThread(work).start());
        try {
            job.session().transaction(() -> {
                job.session().run(opening);
                locked.complete(null);
                job.fences().commit(first.ends(Batch.Ending.TRANSACTION));
            });
        } catch (RuntimeException | Error e) {
            locked.cancel(false);
            other.cancel();
            failureOf(written, other);
            throw e;
        }
        Throwable failure = failureOf(written, other);
        if (failure != null) {
            afterFirstOnly.run();
            throw ExceptionUtils.asRuntimeException(failure);
        }
    }

    @Override
    public void close() {
        try (Session other = twin) {
            if (other != null) {
                // It must not go back to the pool under its name.
                other.cleanUp(true);
            }
        }
    }

    private boolean suitsTarget() {
        Target target = job.load().target();
        List<String> key = target.key().stream()
                .map(column -> writes.table().requireColumn(column).name())
                .toList();
        return !dependsOnOrder()
                && writes.optional("takes-two-writers")
                        .map(query -> query.with(
                                        "name",
                                        writes.table().quoted(job.dialect()).render())
                                .with("key_names", key.isEmpty() ? Sql.value(null) : Sql.join(", ", key, Sql::value))
                                .with("key_size", Sql.number(Math.max(1, key.size()))))
                        .filter(job.session()::exists)
                        .isPresent();
    }

    /** Stamps of the time have to follow the commits, or a watermark on them skips rows. A derived value may be one. */
    private boolean dependsOnOrder() {
        Load load = job.load();
        Target target = load.target();
        return target.mode() == Target.Mode.HISTORY
                || !target.audit().isEmpty()
                || !load.derive().isEmpty()
                || writes.rows().dimensions().stream()
                        .anyMatch(dimension -> dimension.table().equals(writes.table()));
    }

    private void open() {
        try {
            twin = job.session().twin();
        } catch (DatabaseException e) {
            LOG.warn("{} is written by one session, for want of a second: {}", writes.table(), e.getMessage());
            return;
        }
        twin.execute(writes.statement("tune-session"));
    }

    /** Waits for the twin. One that has lost its connection may be left with its locks. */
    private @Nullable Throwable failureOf(CompletableFuture<Void> written, Session other) {
        Throwable failure = written.handle((nothing, error) -> error == null ? null : error.getCause())
                .join();
        if (failure instanceof DatabaseException error && error.code() == ErrorCode.DB_DISCONNECTED) {
            Background.attempt("Ending the second writer", () -> job.session().endOther(other.id()));
        }
        return failure;
    }
}
