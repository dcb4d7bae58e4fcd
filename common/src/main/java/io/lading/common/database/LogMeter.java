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

    /** Runs a batch that ends a transaction. */
    public void run(Batch batch) {
        AtomicLong written = new AtomicLong();
        session.run(batch.add(query(total)), result -> {
            if (result.getMetaData().getColumnLabel(1).equals(COLUMN) && result.next()) {
                written.set(result.getLong(1));
            }
        });
        total += written.get();
        largest = Math.max(largest, written.get());
    }

    public long totalBytes() {
        return total;
    }

    /** Of one transaction. */
    public long largestBytes() {
        return largest;
    }

    private Sql query(long counted) {
        return session.dialect().statement("log-bytes").with("counted", start + counted);
    }
}
