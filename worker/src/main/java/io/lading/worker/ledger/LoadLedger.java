package io.lading.worker.ledger;

import io.lading.common.dag.Definition;
import io.lading.common.database.Batch;
import io.lading.common.database.Session;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.text.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the ledger's loads, and makes the statements that move them on. */
public final class LoadLedger {
    private static final int FILES_PER_STATEMENT = 300;

    private final Session session;
    private final SqlFile sql;

    public LoadLedger(Session session) {
        this.session = session;
        this.sql = Ledgers.statements(session.dialect());
    }

    /** Its latest generation. */
    public Optional<LoadRecord> find(String runUuid, String load) {
        return last(Sql.of("load_name = {} AND run_uuid = {}", load, runUuid));
    }

    public LoadRecord read(long id) {
        return read(id, "findings", Findings.NONE);
    }

    /** Empty unless the load keeps lineage, in a ledger that takes {@link Findings.Ranges} for it. */
    public Optional<Sql> notingRanges(Load load) {
        return sql.find("note-ranges").filter(statement -> load.keepsLineage());
    }

    /** The generation that this one was made from. */
    public LoadRecord before(LoadRecord load) {
        return last(earlierThan(load)).orElseThrow();
    }

    public boolean hasCompletedGeneration(LoadRecord load) {
        return last(Sql.of("{} AND phase = 'DONE'", earlierThan(load))).isPresent();
    }

    public LoadRecord reread(LoadRecord load) {
        return read(load.id());
    }

    /** Leaves out of the query the findings, which can be large, and hold for as long as the load is being written. */
    public LoadRecord rereadProgress(LoadRecord load) {
        return read(load.id(), "NULL", load.findings());
    }

    private LoadRecord read(long id, String findings, Findings known) {
        return session.first(
                        sql.get("load").with("load_id", id).with("findings", Sql.text(findings)),
                        row -> LoadRecord.read(row, known))
                .orElseThrow();
    }

    public List<LoadRecord> open() {
        return all(Sql.text("phase = 'OPEN'"));
    }

    public List<LoadRecord> openOfLoad(String load) {
        return all(Sql.of("load_name = {} AND phase = 'OPEN'", load));
    }

    public List<LoadRecord> openInTable(String identity) {
        return all(Sql.of("table_key = {} AND phase = 'OPEN'", identity));
    }

    /** The definition that an open load is bound to. */
    public Definition definitionOf(LoadRecord load) {
        return ProjectReader.read(Json.read(
                session.first(of(load, "definition"), row -> row.text("definition"))
                        .orElseThrow(),
                Bundle.class));
    }

    public List<PinnedFile> files(long loadId) {
        return session.query(sql.get("files").with("load_id", loadId), PinnedFile::read);
    }

    /** None if it is not split. */
    public List<Shard> shards(LoadRecord load) {
        return session.query(of(load, "shards"), Shard::read);
    }

    /** It reads no other shard's row, which that shard's worker may have locked. */
    public Optional<Shard> shard(LoadRecord load, int number) {
        return session.first(of(load, "shard").with("shard", number), Shard::read);
    }

    /** Until its shards are all in, only they know. */
    public long rowsStaged(LoadRecord load) {
        List<Shard> shards = shards(load);
        return shards.isEmpty()
                ? load.account().staged()
                : shards.stream().mapToLong(Shard::rows).sum();
    }

    public RowNumbers rowNumbers(LoadRecord load) {
        return new RowNumbers(shards(load));
    }

    public Sql addShards(LoadRecord load, List<Shard.Share> shares) {
        return sql.get("add-shards")
                .with(
                        "rows",
                        Sql.join(
                                ", ",
                                IntStream.range(0, shares.size())
                                        .mapToObj(i -> Sql.of(
                                                "({}, {}, {}, {}, {}, {})",
                                                Sql.number(load.id()),
                                                Sql.number(i + 1L),
                                                Sql.number(shares.get(i).firstFile()),
                                                Sql.number(shares.get(i).lastFile()),
                                                shares.get(i).afterKey(),
                                                shares.get(i).throughKey()))
                                        .toList()));
    }

    /** Moves a shard's checkpoint from one count of rows to another. The load's row is left alone, or one frozen shard would stop all. */
    public Batch moveShard(Batch batch, LoadRecord load, Shard shard, long rowsBefore, long rows, Sql more) {
        return batch.guard(
                Fences.GUARD,
                of(load, "move-shard")
                        .with("shard", shard.number())
                        .with("rows_before", rowsBefore)
                        .with("assignments", Sql.of("rows_staged = {}, {}", rows, more)));
    }

    /** Adds a record in phase STAGING. */
    public Sql add(Load load, LoadOrigin origin, Extraction extraction, boolean fromKept, @Nullable String note) {
        Window window = origin.values().window();
        return describe(sql.get("add-load"), load, origin)
                .with("run", origin.runUuid())
                .with("load", load.name())
                .with("batch_id", origin.values().batchId())
                .with("generation", origin.generation())
                .with("from_kept", fromKept ? 1 : 0)
                .with("extraction", Json.write(extraction))
                .with("note", note)
                .with("staging_hash", load.stagingHash())
                .with("window_start", Window.startOf(window))
                .with("window_end", Window.endOf(window));
    }

    /** Gives a run's newest record of a load the files of an older one. */
    public Sql copyFiles(LoadRecord older) {
        return of(older, "copy-files").with("run", older.runUuid()).with("load", older.name());
    }

    /** Removes what an earlier attempt recorded of a load that has not touched its target. */
    public Batch forget(@Nullable LoadRecord earlier) {
        Batch batch = new Batch();
        return earlier == null || earlier.phase().hasReachedTarget() ? batch : remove(batch, earlier);
    }

    /** Adds to what the load step tells the user. */
    public Sql note(LoadRecord load, String text) {
        return set(load, Sql.of("load_note = LTRIM(CONCAT(load_note, ' ', {}))", text));
    }

    public Batch forgetVerdicts(Batch batch, LoadRecord load) {
        return batch.add(of(load, "remove-faults")).add(of(load, "remove-rejects"));
    }

    /** Each is within SQL Server's limit on parameters. */
    public List<Sql> pin(LoadRecord load, List<PinnedFile> files) {
        List<Sql> rows = IntStream.range(0, files.size())
                .mapToObj(i -> Sql.of(
                        "({}, {}, {}, {}, {}, {}, {}, {}, {now})",
                        Sql.number(load.id()),
                        Sql.number(i + 1L),
                        files.get(i).name(),
                        files.get(i).sizeBytes(),
                        files.get(i).sha256(),
                        files.get(i).control(),
                        Sql.number(files.get(i).fromLoad()),
                        Sql.number(files.get(i).fromFile())))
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

    /** Closes an open load as it is, and fences out whoever is at work on it. False if it is no longer open. */
    public boolean abandon(LoadRecord load) {
        return session.tryRun(
                new Batch().guard("phase", of(load, "abandon-load")).add(breakFence(load.name())));
    }

    /** Shuts out whoever is at work on the load's staging. */
    public Sql breakFence(String load) {
        return sql.get("break-fence").with("resource", Fences.ofStaging(load));
    }

    /** A window is deleted and inserted anew, so what an earlier generation did to it is gone. */
    Batch removeEarlierGenerations(Batch batch, LoadRecord load, Target.Mode mode) {
        for (LoadRecord older : all(earlierThan(load))) {
            if (mode != Target.Mode.WINDOW) {
                batch.add(of(older, "hand-on-rows").with("next_id", Sql.number(load.id())));
            }
            remove(batch.add(of(older, "remove-rows")), older);
        }
        return batch;
    }

    Optional<LoadRecord> last(Sql condition) {
        return Optional.of(session.count(sql.get("last-load").with("condition", condition)))
                .filter(id -> id != 0)
                .map(this::read);
    }

    private List<LoadRecord> all(Sql condition) {
        return session.query(sql.get("load-ids").with("condition", condition), row -> row.count("load_id")).stream()
                .sorted()
                .map(this::read)
                .toList();
    }

    private static Sql earlierThan(LoadRecord load) {
        return Sql.of("load_name = {} AND run_uuid = {} AND load_id < {}", load.name(), load.runUuid(), load.id());
    }

    private Batch remove(Batch batch, LoadRecord load) {
        return forgetVerdicts(batch, load)
                .add(of(load, "remove-files"))
                .add(of(load, "remove-shards"))
                .guard("phase", of(load, "remove-load").with("phase", load.phase()));
    }

    private Sql of(LoadRecord load, String statement) {
        return sql.get(statement).with("load_id", Sql.number(load.id()));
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
}
