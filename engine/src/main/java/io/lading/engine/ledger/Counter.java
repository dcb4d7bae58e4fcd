package io.lading.engine.ledger;

import io.lading.common.database.Sql;

/** One of a load's counts in the ledger. */
public enum Counter {
    REJECTED("rows_rejected"),
    SUPERSEDED("rows_superseded"),
    INSERTED("rows_inserted"),
    UPDATED("rows_updated"),
    UNCHANGED("rows_unchanged"),
    DELETED("rows_deleted"),
    /** Staged rows that told of a delete which was applied. */
    DELETE_EVENTS("delete_events");

    private final String column;

    Counter(String column) {
        this.column = column;
    }

    Sql column() {
        return Sql.text(column);
    }
}
