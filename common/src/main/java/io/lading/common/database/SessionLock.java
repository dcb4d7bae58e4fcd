package io.lading.common.database;

/** A named lock that lasts until it is released or its session ends, whatever commits in between. */
public record SessionLock(Session session, String name) {
    public void acquire() {
        session.execute(statement("acquire-lock"));
    }

    public boolean tryAcquire() {
        return session.count(statement("try-lock")) == 1;
    }

    public void release() {
        session.execute(statement("release-lock"));
    }

    private Sql statement(String statement) {
        return session.dialect().statement(statement).with("name", name);
    }
}
