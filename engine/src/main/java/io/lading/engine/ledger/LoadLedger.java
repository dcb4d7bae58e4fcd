package io.lading.engine.ledger;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.dag.Definition;
import io.lading.common.database.Batch;
import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.Split;
import io.lading.common.text.Json;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.RunContext;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the ledger's loads, and makes the statements that move them on. */
public final class LoadLedger {
    static final SqlFile SQL = SqlFile.of(LoadLedger.class, "ledger");

    private static final int PARTS_PER_STATEMENT = 250;

    /** About 100 MB of a server's memory. A lock on a page takes less, but may hold up another load. */
    private static final long MOST_ROW_LOCKS = 1_000_000;

    /** How many rows one of lineage stands for, even if their outcomes and the lengths of their keys vary. */
    private static final long PACKED_ROWS = 25;

    private final Session session;

    public LoadLedger(Session session) {
        this.session = session;
    }

    /** Claims the ledger for this control store, unless another has. Returns the one that has it. */
    public String claim(String store) {
        session.execute(SQL.get("claim-ledger").with("store", store));
        return session.first(SQL.get("owner"), row -> row.text("store_id")).orElseThrow();
    }

    /** Takes it from whichever had it. */
    public void adopt(String store) {
        session.run(new Batch()
                .add(SQL.get("raise-all-fences").with("store", store))
                .add(SQL.get("adopt-ledger").with("store", store)));
    }

    /** Its latest generation. */
    public Optional<LoadRecord> find(String runUuid, String load) {
        return last(Sql.of("load_name = {} AND run_uuid = {}", load, runUuid));
    }

    public LoadRecord read(long id) {
        return read(id, "findings", StagingProfile.NONE);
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

    /** Leaves out of the query the profile, which can be large, and holds for as long as the load is being written. */
    public LoadRecord rereadProgress(LoadRecord load) {
        return read(load.id(), "NULL", load.profile());
    }

    private LoadRecord read(long id, String findings, StagingProfile known) {
        return session.first(
                        SQL.get("load").with("load_id", id).with("findings", Sql.text(findings)),
                        row -> LoadRecord.read(row, known))
                .orElseThrow();
    }

    public List<LoadRecord> open() {
        return all(Sql.text("phase = 'OPEN' AND voided < 2"));
    }

    public List<LoadRecord> openOfLoad(String load) {
        return all(Sql.of("load_name = {} AND phase = 'OPEN'", load));
    }

    public List<LoadRecord> openInTable(String identity) {
        return all(Sql.of("table_key = {} AND phase = 'OPEN'", identity));
    }

    /** Each generation that is still kept, oldest first. */
    public List<LoadRecord> ofRun(String runUuid, String load) {
        return all(Sql.of("load_name = {} AND run_uuid = {}", load, runUuid));
    }

    /** The loads whose work is in the table, and that began after this one. */
    public List<LoadRecord> laterInTable(String identity, long afterId) {
        return all(Sql.of(
                "table_key = {} AND phase IN ('OPEN', 'DONE', 'ABANDONED') AND voided = 0 AND load_id > {}",
                identity,
                afterId));
    }

    /** Of those whose work is in the table. */
    public Set<Long> idsInTable(String identity) {
        return new TreeSet<>(session.query(
                SQL.get("load-ids")
                        .with(
                                "condition",
                                Sql.of("table_key = {} AND phase IN ('OPEN', 'DONE', 'ABANDONED')", identity)),
                row -> row.count("load_id")));
    }

    /** Whether its target has been replaced by another table. */
    public boolean isVoided(LoadRecord load) {
        return lastId(Sql.of("load_id = {} AND voided <> 0", load.id())) != 0;
    }

    /** True also for a load whose rows were all unchanged, and so needed none. */
    public boolean hasLineage(long loadId) {
        return session.exists(Sql.of("SELECT 1 FROM {etl}.lading_row WHERE load_id = {}", Sql.number(loadId)))
                || last(Sql.of("load_id = {}", loadId))
                        .filter(load ->
                                load.counts().unchanged() == load.counts().staged())
                        .isPresent();
    }

    public boolean hasUnchangedRows(long loadId) {
        return last(Sql.of("load_id = {}", loadId))
                .filter(load -> load.counts().unchanged() > 0)
                .isPresent();
    }

    /** False if the table had rows of its own before its first load, or that load's lineage is gone. */
    public boolean tracesAllRowsOf(String identity) {
        return session.first(
                        Sql.of(
                                "SELECT MIN(load_id) AS n FROM {etl}.lading_load WHERE table_key = {} AND phase = 'DONE' AND voided = 0",
                                identity),
                        row -> row.count("n"))
                .filter(id -> id != 0)
                .map(this::read)
                .filter(first -> first.counts().unchanged() + first.counts().updated() == 0)
                .filter(first -> hasLineage(first.id()))
                .isPresent();
    }

    /** The definition that an open load is bound to. */
    public Definition definitionOf(LoadRecord load) {
        return ProjectReader.read(Json.read(
                session.first(of(load, "definition"), row -> row.text("definition"))
                        .orElseThrow(),
                Bundle.class));
    }

    public Premises premises(LoadRecord load) {
        return session.first(
                        of(load, "premises"),
                        row -> new Premises(
                                row.textOrNull("basis"),
                                Optional.ofNullable(row.textOrNull("doubt"))
                                        .map(doubt -> Json.read(doubt, Premises.Doubt.class))
                                        .orElse(null)))
                .orElseThrow();
    }

    /** Whether the target had rows when the load's last chunk committed. A trigger may pass them all on. */
    public boolean leftRows(LoadRecord load) {
        return session.first(of(load, "premises"), row -> row.flag("holds_rows"))
                .orElseThrow();
    }

    /** Makes an open load one that has not touched its target. */
    public static Batch rewind(LoadRecord load) {
        return new Batch().guard("phase", of(load, "rewind-load")).add(of(load, "remove-rows"));
    }

    public List<SourcePart> parts(LoadRecord load) {
        return session.query(of(load, "files"), LoadLedger::part);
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
                ? load.counts().staged()
                : shards.stream().mapToLong(Shard::rows).sum();
    }

    public RowNumbers rowNumbers(LoadRecord load) {
        return new RowNumbers(shards(load));
    }

    public Sql addShards(LoadRecord load, List<Split> splits) {
        return SQL.get("add-shards")
                .with(
                        "rows",
                        Sql.join(
                                ", ",
                                IntStream.range(0, splits.size())
                                        .mapToObj(i -> Sql.of(
                                                "({}, {}, {}, {}, {}, {})",
                                                Sql.number(load.id()),
                                                Sql.number(i + 1L),
                                                Sql.number(splits.get(i).firstPart()),
                                                Sql.number(splits.get(i).lastPart()),
                                                splits.get(i).afterKey(),
                                                splits.get(i).throughKey()))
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

    /** For rows that are added to a shard which is done. */
    public static Sql growShard(LoadRecord load, Shard shard, long rows) {
        return of(load, "grow-shard").with("shard", shard.number()).with("rows", rows);
    }

    /** Adds a record in phase STAGING. */
    public Sql add(
            Load load,
            RunContext run,
            Extraction extraction,
            boolean fromKept,
            Premises premises,
            @Nullable String note) {
        Window window = run.values().window();
        return describe(SQL.get("add-load"), load, run)
                .with("run", run.runUuid())
                .with("load", load.name())
                .with("batch_id", run.values().batchId())
                .with("generation", run.generation())
                .with("from_kept", fromKept ? 1 : 0)
                .with("voided", Sql.number(run.isTrial() ? 2 : 0))
                .with("extraction", Json.write(extraction))
                .with("note", note)
                .with("basis", premises.basis())
                .with("doubt", premises.doubt() == null ? null : Json.write(premises.doubt()))
                .with("staging_hash", load.stagingHash())
                .with("window_start", Window.startOf(window))
                .with("window_end", Window.endOf(window));
    }

    /** Gives a run's newest record of a load the parts of an older one. */
    public Sql copyParts(LoadRecord older) {
        return of(older, "copy-files").with("run", older.runUuid()).with("load", older.name());
    }

    /** Removes what an earlier attempt recorded of a load that has not touched its target. */
    public Batch forget(@Nullable LoadRecord earlier) {
        Batch batch = new Batch();
        return earlier == null || earlier.phase().hasReachedTarget() ? batch : remove(batch, earlier);
    }

    /** Adds to what the load step tells the user. */
    public static Sql note(LoadRecord load, String text) {
        return set(load, Sql.of("load_note = LTRIM(CONCAT(load_note, ' ', {}))", text));
    }

    public Batch forgetFaults(Batch batch, LoadRecord load) {
        return batch.add(of(load, "remove-faults")).add(of(load, "remove-rejects"));
    }

    /** Each is within every database's limit on parameters. */
    public List<Sql> pin(LoadRecord load, List<SourcePart> parts) {
        List<Sql> rows = IntStream.range(0, parts.size())
                .mapToObj(i -> Sql.of(
                        "({}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {now})",
                        Sql.number(load.id()),
                        Sql.number(i + 1L),
                        parts.get(i).name(),
                        parts.get(i).sizeBytes(),
                        parts.get(i).sha256(),
                        parts.get(i).control(),
                        Optional.ofNullable(parts.get(i).modified())
                                .map(time -> Sql.number(time.toEpochMilli()))
                                .orElse(Sql.text("CAST(NULL AS bigint)")),
                        parts.get(i).grownFrom(),
                        Sql.number(parts.get(i).loadedBytes()),
                        Sql.number(parts.get(i).fromLoad()),
                        Sql.number(parts.get(i).fromPart()),
                        parts.get(i).storeVersion(),
                        parts.get(i).unpacked()))
                .toList();
        return Slices.of(rows, PARTS_PER_STATEMENT).stream()
                .map(some -> SQL.get("add-files").with("rows", Sql.join(", ", some)))
                .toList();
    }

    /** Records the definition under which the rows are now judged. */
    public Sql redefine(LoadRecord record, Load load, RunContext run) {
        return describe(of(record, "redefine-load"), load, run);
    }

    /** Follows the name of a table that all loads share, where a statement may write a row for each staged one. */
    public static Sql locks(LoadRecord load) {
        return load.counts().staged() > MOST_ROW_LOCKS ? Sql.template("{page_locks}") : Sql.EMPTY;
    }

    /** The same for the lineage of so many rows in one transaction. */
    public static Sql lineageLocks(long rows) {
        return rows / PACKED_ROWS > MOST_ROW_LOCKS ? Sql.template("{page_locks}") : Sql.EMPTY;
    }

    /** Changes the load's row. */
    public static Sql set(LoadRecord load, Sql assignments) {
        return of(load, "set-load").with("assignments", assignments);
    }

    public static Sql setPhase(LoadRecord load, LoadRecord.Phase phase) {
        return set(load, Sql.of("phase = {}", phase));
    }

    /** Adds the {count} of a {@link Batch.Counted} to one of the load's counts. */
    public static Sql count(LoadRecord load, Counter counter) {
        return set(load, Sql.of("{} = {} + {count}", counter.column(), counter.column()));
    }

    /** Closes an open load as it is, and fences out whoever is at work on it. False if it is no longer open. */
    public boolean abandon(LoadRecord load) {
        return session.tryRun(
                new Batch().guard("phase", of(load, "abandon-load")).add(breakFence(load.name())));
    }

    /** Shuts out whoever is at work on the load's staging. */
    public Sql breakFence(String load) {
        return SQL.get("break-fence").with("resource", Fences.ofStaging(load));
    }

    /** A window is deleted and inserted anew, so what an earlier generation did to it is gone. */
    Batch removeEarlierGenerations(Batch batch, LoadRecord load, Target.Mode mode) {
        for (LoadRecord older : all(earlierThan(load))) {
            if (mode.replaces() != Target.Scope.WINDOW) {
                batch.add(of(older, "hand-on-rows").with("next_id", Sql.number(load.id())));
            }
            remove(batch.add(of(older, "remove-rows")), older);
        }
        return batch;
    }

    Optional<LoadRecord> last(Sql condition) {
        return Optional.of(lastId(condition)).filter(id -> id != 0).map(this::read);
    }

    /** 0 if there is none. */
    long lastId(Sql condition) {
        return session.count(SQL.get("last-load").with("condition", condition));
    }

    List<LoadRecord> all(Sql condition) {
        return session.query(SQL.get("load-ids").with("condition", condition), row -> row.count("load_id")).stream()
                .sorted()
                .map(this::read)
                .toList();
    }

    static SourcePart part(Row row) throws SQLException {
        return new SourcePart(
                row.text("file_name"),
                row.count("size_bytes"),
                row.text("sha256"),
                row.textOrNull("control"),
                Optional.ofNullable(row.countIfThere("modified_ms"))
                        .map(Instant::ofEpochMilli)
                        .orElse(null),
                row.textIfThere("grown_from"),
                requireNonNullElse(row.countIfThere("loaded_bytes"), 0L),
                row.count("from_load"),
                row.count("from_file"),
                row.textIfThere("store_version"),
                row.textIfThere("unpacked"));
    }

    private static Sql earlierThan(LoadRecord load) {
        return Sql.of("load_name = {} AND run_uuid = {} AND load_id < {}", load.name(), load.runUuid(), load.id());
    }

    private Batch remove(Batch batch, LoadRecord load) {
        return forgetFaults(batch, load)
                .add(of(load, "remove-files"))
                .add(of(load, "remove-totals"))
                .add(of(load, "remove-shards"))
                .guard("phase", of(load, "remove-load").with("phase", load.phase()));
    }

    private static Sql of(LoadRecord load, String statement) {
        return SQL.get(statement)
                .with("load_id", Sql.number(load.id()))
                .with("locks", locks(load))
                .with("lineage_locks", lineageLocks(load.counts().staged()));
    }

    private static Sql describe(Sql statement, Load load, RunContext run) {
        return statement
                .with("resumes", run.resumes())
                .with("table", load.target().table().toString())
                .with("table_key", load.target().table().identity())
                .with("load_hash", load.hash())
                .with("folder", run.projectFolder().toString())
                .with("parameters", Json.write(run.values().parameters()));
    }
}
