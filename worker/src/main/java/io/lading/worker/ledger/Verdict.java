package io.lading.worker.ledger;

import io.lading.common.database.Sql;
import org.jspecify.annotations.Nullable;

/** Why a staged row is not simply inserted or merged. A load's skip table keeps the code. */
public enum Verdict {
    SUPERSEDED(0),
    REJECTED(1),
    DELETE_EVENT(2),
    /** An earlier run or generation has loaded it, and loading it again would double it. */
    ALREADY_LOADED(3),
    /** From here on they are a history load's, and last only while it writes. */
    SAME_VERSION(4),
    CORRECTED_VERSION(5),
    FURTHER_VERSION(6),
    REFRESHED_VERSION(7);

    private final int code;

    Verdict(int code) {
        this.code = code;
    }

    public long code() {
        return code;
    }

    public Sql sql() {
        return Sql.number(code);
    }

    public static @Nullable Verdict of(long code) {
        return code == DELETE_EVENT.code ? DELETE_EVENT : code == ALREADY_LOADED.code ? ALREADY_LOADED : null;
    }
}
