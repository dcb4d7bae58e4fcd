package io.lading.worker.ledger;

import io.lading.common.control.Connections;
import io.lading.common.database.Session;
import io.lading.common.database.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt works with.
 *
 * @param plannedTables by their identity: tables that a plan takes to be there, because an earlier load would create them
 */
public record Workplace(
        Session session, Fences fences, Reporter reporter, Connections connections, Map<String, Table> plannedTables) {

    /** Hears of work that has committed. */
    public interface Reporter {
        default void progress(long rowsDone, @Nullable Long rowsTotal) {}

        default void account(LoadRecord load) {}
    }

    public static Workplace forLooking(Session session, Connections connections, Map<String, Table> plannedTables) {
        return new Workplace(session, Fences.NONE, new Reporter() {}, connections, plannedTables);
    }
}
