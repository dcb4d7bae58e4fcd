package io.lading.common.database;

import io.lading.common.error.ErrorCode;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Adds up the log that one session's transactions write, where the database and the login's rights let it. */
public final class LogMeter {
    private static final String COLUMN = "log_bytes";

    private final Session session;
    private long start;
    private long total;
    private long largest;

    private LogMeter(Session session) {
        this.session = session;
    }

    /** Asks once outside a transaction, where a refusal does no harm. */
    public static Optional<LogMeter> on(Session session) {
        LogMeter meter = new LogMeter(session);
        try {
            meter.start =
                    session.first(meter.query(0), row -> row.count(COLUMN)).orElseThrow();
            return Optional.of(meter);
        } catch (DatabaseException e) {
            if (e.code() != ErrorCode.DB_REFUSED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Runs a batch that ends a transaction, in the metered session or its twin. */
    public void run(Session writer, Batch batch) {
        long before = totalBytes();
        AtomicLong written = new AtomicLong();
        writer.run(batch.add(query(before)), result -> {
            if (result.getMetaData().getColumnLabel(1).equals(COLUMN) && result.next()) {
                written.set(result.getLong(1));
            }
        });
        count(before, written.get());
    }

    public synchronized long totalBytes() {
        return total;
    }

    /** Of one transaction, or of two that overlap. */
    public synchronized long largestBytes() {
        return largest;
    }

    /** Of two transactions that overlap, the later one's bytes include the earlier one's. */
    private synchronized void count(long totalBefore, long written) {
        total = Math.max(total, totalBefore + written);
        largest = Math.max(largest, written);
    }

    private Sql query(long counted) {
        return session.dialect().statement("log-bytes").with("counted", start + counted);
    }
}
