package io.lading.common.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;

/** Shows another thread whether a session is still in the same call to its driver. Only the session's thread writes it. */
final class Pulse {
    /** Odd during a call. */
    private final AtomicLong beat = new AtomicLong();

    void enter() {
        beat.setOpaque((beat.getPlain() + 1) | 1);
    }

    void leave() {
        beat.setOpaque((beat.getPlain() | 1) + 1);
    }

    boolean advance(ResultSet result) throws SQLException {
        enter();
        try {
            return result.next();
        } finally {
            leave();
        }
    }

    /** Names the call that is going on; 0 if there is none. */
    long call() {
        long now = beat.getOpaque();
        return now % 2 == 1 ? now : 0;
    }

    /** For rows that a driver pulls: the time that they take to come is not spent waiting for the server. */
    <T> Iterator<T> feeding(Iterator<T> rows) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                leave();
                boolean more = rows.hasNext();
                enter();
                return more;
            }

            @Override
            public T next() {
                leave();
                T row = rows.next();
                enter();
                return row;
            }
        };
    }
}
