package io.lading.engine.dialect;

import io.lading.engine.write.InsertPath;

/** What decides whether SQL Server can log an INSERT ... SELECT minimally. */
record TargetStorage(
        boolean fullRecovery,
        boolean published,
        boolean memoryOptimized,
        Layout layout,
        int otherIndexes,
        boolean empty) {
    /** Smaller batches go to a columnstore's delta store, which is fully logged. */
    static final long COMPRESSED_BATCH_ROWS = 102_400;

    static final String TABLE_LOCK = "WITH (TABLOCK)";

    enum Layout {
        HEAP,
        CLUSTERED,
        COLUMNSTORE;

        static Layout ofIndexType(int type) {
            return type == 0 ? HEAP : type == 5 ? COLUMNSTORE : CLUSTERED;
        }
    }

    InsertPath insertPath() {
        if (memoryOptimized) {
            return fullyLogged("the target is memory-optimized");
        }
        if (layout == Layout.COLUMNSTORE) {
            return new InsertPath(
                    TABLE_LOCK,
                    true,
                    COMPRESSED_BATCH_ROWS,
                    "chunks of 102,400 rows or more go straight to compressed rowgroups");
        }
        if (fullRecovery) {
            return fullyLogged("the database's recovery model is FULL");
        }
        if (published) {
            return fullyLogged("the target is replicated or tracked by CDC");
        }
        if (empty) {
            return new InsertPath(TABLE_LOCK, true, 0, "the target is empty");
        }
        if (layout == Layout.HEAP) {
            return new InsertPath(
                    TABLE_LOCK,
                    true,
                    0,
                    otherIndexes == 0
                            ? "the target is a heap"
                            : "the target is a heap, but its indexes are fully logged");
        }
        return fullyLogged("the target has a clustered index and is not empty");
    }

    private static InsertPath fullyLogged(String reason) {
        return new InsertPath("", false, 0, reason);
    }
}
