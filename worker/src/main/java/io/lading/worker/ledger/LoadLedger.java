package io.lading.worker.ledger;

import io.lading.common.database.Batch;
import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.Window;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.text.Json;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the ledger's loads, and makes the statements that move them on. */
public final class LoadLedger {
    private static final int FILES_PER_STATEMENT = 400;

    private final Session session;
    private final SqlFile sql;

    public LoadLedger(Session session) {
        this.session = session;
        this.sql = Ledgers.statements(session.dialect());
    }

    public Optional<LoadRecord> find(String runUuid, String load) {
        return loads(Sql.of("run_uuid = {} AND load_name = {}", runUuid, load)).stream()
                .findFirst();
    }

    public LoadRecord reread(LoadRecord load) {
        return loads(Sql.of("load_id = {}", load.id())).get(0);
    }

    public List<LoadRecord> open() {
        return loads(Sql.text("phase = 'OPEN'"));
    }

    /** The definition that an open load is bound to. */
    public Definition definitionOf(LoadRecord load) {
        return ProjectReader.read(Json.read(
                session.first(of(load, "definition"), row -> row.text("definition"))
                        .orElseThrow(),
                Bundle.class));
    }

    public List<PinnedFile> files(long loadId) {
        return session.query(sql.get("files").with("load_id", loadId), LoadLedger::file);
    }

    /** Oldest first. */
    public List<PinnedFile> receipts(Load load) {
        return session.query(forTarget("receipts", load), LoadLedger::file);
    }

    /** The files of the last load that changed this window of the target, if it was this very load and window. */
    public List<PinnedFile> lastExtract(Load load, Window window, Map<String, String> parameters) {
        return loads(Sql.of(
                        "load_id = ({})",
                        forTarget("last-overlapping-load", load)
                                .with("window_start", window.start())
                                .with("window_end", window.end())))
                .stream()
                .filter(last ->
                        last.phase() == LoadRecord.Phase.DONE && last.loadHash().equals(load.hash()))
                .filter(last -> window.equals(last.origin().values().window())
                        && parameters.equals(last.origin().values().parameters()))
                .flatMap(last -> files(last.id()).stream())
                .toList();
    }

    /** Starts the load's record afresh, in phase STAGING. */
    public Batch restart(Load load, LoadOrigin origin) {
        Batch batch = forget(load, origin);
        Window window = origin.values().window();
        return batch.add(describe(sql.get("add-load"), load, origin)
                .with("run", origin.runUuid())
                .with("load", load.name())
                .with("batch_id", origin.values().batchId())
                .with("staging_hash", load.stagingHash())
                .with("window_start", Window.startOf(window))
                .with("window_end", Window.endOf(window)));
    }

    /** Removes what an earlier attempt recorded of a load that has not touched its target. */
    public Batch forget(Load load, LoadOrigin origin) {
        Batch batch = new Batch();
        find(origin.runUuid(), load.name())
                .ifPresent(old ->
                        forgetVerdicts(batch, old).add(of(old, "remove-files")).guard("phase", of(old, "remove-load")));
        return batch;
    }

    public Batch forgetVerdicts(Batch batch, LoadRecord load) {
        return batch.add(of(load, "remove-faults")).add(of(load, "remove-rejects"));
    }

    /** Each is within SQL Server's limit on parameters. */
    public List<Sql> pin(LoadRecord load, List<PinnedFile> files) {
        List<Sql> rows = IntStream.range(0, files.size())
                .mapToObj(i -> Sql.of(
                        "({}, {}, {}, {}, {}, {now})",
                        Sql.number(load.id()),
                        Sql.number(i + 1L),
                        files.get(i).name(),
                        files.get(i).sizeBytes(),
                        files.get(i).sha256()))
                .toList();
        return Slices.of(rows, FILES_PER_STATEMENT).stream()
                .map(some -> sql.get("add-files").with("rows", Sql.join(", ", some)))
                .toList();
    }

    /** Records the definition under which the rows are now judged. */
    public Sql redefine(LoadRecord record, Load load, LoadOrigin origin) {
        return describe(of(record, "redefine-load"), load, origin);
    }

    /** Changes the load's row. */
    public Sql set(LoadRecord load, Sql assignments) {
        return of(load, "set-load").with("assignments", assignments);
    }

    public Sql setPhase(LoadRecord load, LoadRecord.Phase phase) {
        return set(load, Sql.of("phase = {}", phase));
    }

    /** Adds the {count} of a {@link Batch.Counted} to one of the load's counts. */
    public Sql count(LoadRecord load, String counter) {
        return set(load, Sql.of("{} = {} + {count}", Sql.text(counter), Sql.text(counter)));
    }

    public Sql acceptFiles(LoadRecord load) {
        return of(load, "accept-files");
    }

    /** Closes an open load as it is, and fences out whoever is at work on it. False if it is no longer open. */
    public boolean abandon(LoadRecord load) {
        return session.tryRun(new Batch()
                .guard("phase", of(load, "abandon-load"))
                .add(sql.get("break-fence").with("resource", Fences.ofStaging(load.name()))));
    }

    private List<LoadRecord> loads(Sql condition) {
        return session.query(sql.get("loads").with("condition", condition), LoadRecord::read);
    }

    private Sql of(LoadRecord load, String statement) {
        return sql.get(statement).with("load_id", Sql.number(load.id()));
    }

    private Sql forTarget(String statement, Load load) {
        return sql.get(statement)
                .with("load", load.name())
                .with("table_key", load.target().table().identity());
    }

    private static Sql describe(Sql statement, Load load, LoadOrigin origin) {
        return statement
                .with("resumes", origin.resumes())
                .with("table", load.target().table().toString())
                .with("table_key", load.target().table().identity())
                .with("load_hash", load.hash())
                .with("folder", origin.projectFolder().toString())
                .with("parameters", Json.write(origin.values().parameters()));
    }

    private static PinnedFile file(Row row) throws SQLException {
        return new PinnedFile(row.text("file_name"), row.count("size_bytes"), row.text("sha256"));
    }
}
