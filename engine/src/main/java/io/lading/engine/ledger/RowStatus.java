package io.lading.engine.ledger;

import io.lading.common.database.Sql;
import io.lading.common.source.SourceRow;
import org.jspecify.annotations.Nullable;

/** Why a staged row is not simply inserted or merged. A load's skip table keeps the code. */
public enum RowStatus {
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

    RowStatus(int code) {
        this.code = code;
    }

    public long code() {
        return code;
    }

    public Sql sql() {
        return Sql.number(code);
    }

    /** Null for a row that its source has settled nothing about. */
    public static @Nullable RowStatus of(SourceRow.Mark mark) {
        return switch (mark) {
            case NONE -> null;
            case DELETED -> DELETE_EVENT;
            case ALREADY_LOADED -> ALREADY_LOADED;
        };
    }

    public static SourceRow.Mark markOf(long code) {
        return code == DELETE_EVENT.code
                ? SourceRow.Mark.DELETED
                : code == ALREADY_LOADED.code ? SourceRow.Mark.ALREADY_LOADED : SourceRow.Mark.NONE;
    }
}
