package io.lading.worker.ledger;

import io.lading.common.dag.Definition;
import io.lading.common.database.Catalog;
import io.lading.common.database.Dialect;
import io.lading.common.database.RunParameters;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Window;
import java.time.ZoneId;
import java.util.Optional;

/** One load of one run, and where an attempt works on it. */
public record LoadJob(Workplace place, Definition definition, Load load, LoadOrigin origin) {

    public Session session() {
        return place.session();
    }

    public Fences fences() {
        return place.fences();
    }

    public Workplace.Reporter reporter() {
        return place.reporter();
    }

    public Dialect dialect() {
        return session().dialect();
    }

    public LoadLedger ledger() {
        return new LoadLedger(session());
    }

    public ZoneId zone() {
        return definition.pipeline().zone();
    }

    /** With the source's own columns, if the load declares none. */
    public LoadJob over(Extraction extraction) {
        return new LoadJob(place, definition, extraction.resolve(load), origin);
    }

    public Optional<Table> table(TableName name) {
        return new Catalog(session())
                .find(name)
                .or(() -> Optional.ofNullable(place.plannedTables().get(name.identity())));
    }

    public Optional<Table> target() {
        return load.hasTarget() ? table(load.target().table()) : Optional.empty();
    }

    /** Whether what has been loaded before does not count: its target is gone, or a person wants it again and that is safe. */
    public boolean startsOver() {
        return (origin.forced() && load.isRepeatable()) || (load.hasTarget() && target().isEmpty());
    }

    /** A session beside the attempt's own, which is cancelled with it. */
    public Session openSession(String connection) {
        return session().companion(place.connections().get(connection, definition.resources(), origin.projectFolder()));
    }

    public Window window() {
        Window window = origin.values().window();
        if (window == null) {
            throw load.lacksWindow();
        }
        return window;
    }

    /** A rule's or a derived column's SQL. The line break ends any comment in it. */
    public Sql expression(String text) {
        return Sql.of("({}\n)", bind(dialect(), text));
    }

    public Sql bind(Dialect dialect, String text) {
        return dialect.syntax().bind(text, name -> new RunParameters(origin.values(), zone()).value(name));
    }
}
