package io.lading.common.control;

import io.lading.common.connection.Dialects;
import io.lading.common.database.Database;
import io.lading.common.database.Login;
import io.lading.common.database.Migrations;
import io.lading.common.database.SqlFile;
import io.lading.common.settings.Settings;
import java.time.Duration;
import java.util.UUID;

/** The store that says what should run. Opening it migrates it. */
public final class ControlStore implements AutoCloseable {
    private final Login login;
    private final Settings settings;
    private final Database database;
    private final SqlFile sql;
    private final String id;
    private final Versions versions;

    public ControlStore(Login login, Settings settings, int connections) {
        this.login = login;
        this.settings = settings;
        this.database = Database.forControl(login, Dialects.forLogin(login), settings, connections);
        try {
            Migrations.CONTROL.apply(database);
            this.sql =
                    SqlFile.of(ControlStore.class, "control", database.dialect().name());
            this.id = database.first(sql.get("store-id"), row -> row.text("store_id"))
                    .orElseThrow();
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        this.versions = new Versions(database, sql);
    }

    /** The same store, on connections of its own. */
    public ControlStore reopen(int connections) {
        return new ControlStore(login, settings, connections);
    }

    public String id() {
        return id;
    }

    /** How often a statement on these connections has been a deadlock's victim, and been repeated. */
    public long conflicts() {
        return database.conflicts();
    }

    public Versions versions() {
        return versions;
    }

    public Pipelines pipelines() {
        return new Pipelines(database, sql, versions);
    }

    public Signals signals() {
        return new Signals(database, statements("signals"), runs(), outbox(), id);
    }

    public Backfills backfills() {
        return new Backfills(database, statements("backfills"), runs());
    }

    public Successes successes() {
        return new Successes(database, statements("successes"));
    }

    public Outbox outbox() {
        return new Outbox(database, statements("outbox"));
    }

    public Alerts alerts() {
        return new Alerts(database, statements("alerts"));
    }

    public LineageBacklog lineageBacklog() {
        return new LineageBacklog(database, statements("lineage-events"));
    }

    public Lists lists() {
        return new Lists(database, statements("lists"));
    }

    public Overview overview() {
        return new Overview(database, statements("overview"));
    }

    public OldHistory historyOf(String pipeline, Duration kept) {
        return new OldHistory(database, statements("history"), pipeline, kept);
    }

    public Runs runs() {
        return new Runs(database, sql);
    }

    public Nodes nodes() {
        return new Nodes(database, sql);
    }

    public Reservations reservations() {
        return new Reservations(
                database, statements("reservations"), id, UUID.randomUUID().toString());
    }

    public Schedule schedule() {
        return new Schedule(database, statements("schedule"));
    }

    public Stops stops() {
        return new Stops(database, statements("stops"));
    }

    public Proofs proofs() {
        return new Proofs(database, statements("proofs"));
    }

    public Statistics statistics() {
        return new Statistics(database);
    }

    public Reports reports() {
        return new Reports(database, sql);
    }

    public void audit(String actor, String action, String subject, String detail) {
        audit(new Audit(actor, action, subject, detail));
    }

    public void audit(Audit entry) {
        database.execute(entry.fill(sql.get("audit")));
    }

    @Override
    public void close() {
        database.close();
    }

    private SqlFile statements(String name) {
        return SqlFile.of(ControlStore.class, name, database.dialect().name());
    }
}
