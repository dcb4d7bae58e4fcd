package io.lading.worker.ledger;

import io.lading.common.connection.Connections;
import io.lading.common.database.Session;
import io.lading.common.database.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt works with.
 *
 * @param plannedTables by their identity: tables that a plan takes to be there, because an earlier load would create them
 */
public record Workplace(
        Session session, Fences fences, Reporter reporter, Connections connections, Map<String, Table> plannedTables) {

    /** Hears of work as it is done. */
    public interface Reporter {
        /** Of the files, or the part of a source, that a load is about to stage. */
        default void reads(String source) {}

        /** Of a chunk that has committed. */
        default void progress(long rowsDone, @Nullable Long rowsTotal) {}

        /** Throws if the work is to stop here, and go on elsewhere. */
        default void betweenChunks() {}

        default void account(LoadRecord load) {}

        default void undeclaredColumns(LoadRecord load, String file, List<String> names) {}

        default void unreadableKey(LoadRecord load, String consequence) {}
    }

    public static Workplace forLooking(Session session, Connections connections, Map<String, Table> plannedTables) {
        return new Workplace(session, Fences.NONE, new Reporter() {}, connections, plannedTables);
    }
}
