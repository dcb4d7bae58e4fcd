package io.lading.worker.estate;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;

/** Work that the server runs by itself, so that it outlives the worker that started it. */
interface Remote {

    enum Phase {
        NOT_STARTED,
        RUNNING,
        /** It has stopped, and its outcome is not there yet. */
        ENDING,
        SUCCEEDED,
        FAILED
    }

    record State(Phase phase, String message) {}

    /** Starts nothing, and returns what tells the coming execution from any other. */
    String prepare(Session session);

    void start(Session session, String execution);

    State state(Session session, String execution);

    void stop(Session session, String execution);

    static Sql statement(Session session, String name) {
        String dialect = session.dialect().name();
        if (Remote.class.getResource("estate." + dialect + ".sql") == null) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP, "SSIS packages and Agent jobs need a connection to SQL Server.");
        }
        return SqlFile.of(Remote.class, "estate", dialect).get(name);
    }
}
