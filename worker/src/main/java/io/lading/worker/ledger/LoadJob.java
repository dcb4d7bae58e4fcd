package io.lading.worker.ledger;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** One load of one run, and the session and fences under which an attempt works on it. */
public record LoadJob(
        Session session, Fences fences, Definition definition, Load load, LoadOrigin origin, Reporter reporter) {
    /** Hears of work that has committed. */
    public interface Reporter {
        void progress(long rowsDone, @Nullable Long rowsTotal);

        void account(LoadRecord load);
    }

    public Dialect dialect() {
        return session.dialect();
    }

    public LoadLedger ledger() {
        return new LoadLedger(session);
    }

    public ZoneId zone() {
        return definition.pipeline().zone();
    }

    public Window window() {
        Window window = origin.values().window();
        if (window == null) {
            throw new UsageException("The load '" + load.name()
                    + "' needs a window. Give the pipeline a 'window', or run it with --from and --to.");
        }
        return window;
    }

    /** A rule's or a derived column's SQL. The line break ends any comment in it. */
    public Sql expression(String text) {
        return Sql.of(
                "({}\n)", dialect().syntax().bind(text, name -> origin.values().bound(name, zone())));
    }
}
