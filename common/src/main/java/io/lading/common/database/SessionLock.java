package io.lading.common.database;

import java.time.Duration;

/** A named lock that lasts until it is released or its session ends, whatever commits in between. */
public record SessionLock(Session session, String name) {
    public void acquire() {
        session.execute(statement("acquire-lock"));
    }

    /** The patience is for databases where a session that has been ended keeps its locks until it has rolled back. */
    public boolean tryAcquire(Duration patience) {
        return session.count(statement("try-lock").with("milliseconds", Sql.number(patience.toMillis()))) == 1;
    }

    public void release() {
        session.execute(statement("release-lock"));
    }

    private Sql statement(String statement) {
        return session.dialect().statement(statement).with("name", name);
    }
}
