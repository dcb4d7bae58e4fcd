package io.lading.engine.ledger;

import io.lading.common.database.Batch;
import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.source.Bounds;
import io.lading.common.source.Position;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the ledger says has been accepted: parts, and the positions of incremental sources. */
public record Receipts(Session session) {
    /** Within every database's limit on parameters. */
    private static final int RENEWALS_PER_BATCH = 400;

    public <T> List<T> positions(Row.Mapper<T> mapper) {
        return session.query(LoadLedger.SQL.get("positions"), mapper);
    }

    /** Oldest first. */
    public List<Receipt> of(Load load) {
        return receipts(load, 0);
    }

    /** Also those for earlier tables of the target's name. */
    public List<Receipt> ever(Load load) {
        return receipts(load, 1);
    }

    /** What files held before they grew, where that went into an earlier table of the target's name. */
    public List<SourcePart> outgrown(Load load) {
        return session.query(statement("outgrown", load), LoadLedger::part);
    }

    private List<Receipt> receipts(Load load, int voided) {
        return session.query(
                statement("receipts", load).with("voided", Sql.number(voided)),
                row -> new Receipt(
                        LoadLedger.part(row),
                        row.count("load_id"),
                        row.count("batch_id"),
                        row.instant("accepted_at"),
                        row.instantOrNull("window_start")));
    }

    /** Oldest first. */
    public List<UndoneReceipt> undone(Load load) {
        return session.query(
                statement("undone-files", load),
                row -> new UndoneReceipt(
                        new Receipt(
                                LoadLedger.part(row),
                                row.count("load_id"),
                                row.count("batch_id"),
                                row.instant("changed_at"),
                                row.instantOrNull("window_start")),
                        row.count("undone") == 2));
    }

    /** Of each window, the last load that completed. Oldest first. */
    public List<LoadRecord> completedWindows(Load load) {
        return session.query(statement("completed-windows", load), row -> row.count("load_id")).stream()
                .map(new LoadLedger(session)::read)
                .toList();
    }

    /** The last load that completed for this window of the target, even for an earlier table of its name. */
    public Optional<LoadRecord> lastExtract(Load load, @Nullable Window window) {
        return new LoadLedger(session)
                .last(Sql.of(
                        "load_name = {} AND table_key = {} AND phase = 'DONE' {}",
                        load.name(),
                        load.target().table().identity(),
                        windows(load, window, "AND window_end = {} AND window_start = {}")));
    }

    /**
     * Of the last load that changed the target, or this window of it; 0 if none has. With a key, an earlier window may have taken rows
     * from this one. It reads no row that a chunk may have locked.
     */
    public long lastChange(Load load, @Nullable Window window) {
        boolean sharesKeys = load.target().mode().replaces() == Target.Scope.WINDOW
                && !load.target().key().isEmpty();
        return new LoadLedger(session)
                .lastId(Sql.of(
                        "{} AND phase IN ('OPEN', 'DONE', 'ABANDONED') {}",
                        statement("of-target", load),
                        window != null && sharesKeys
                                ? Sql.of("AND window_start < {}", window.end())
                                : windows(load, window, "AND window_start < {} AND window_end > {}")));
    }

    /** Those that have inserted rows. */
    public List<LoadRecord> abandoned(Load load) {
        return new LoadLedger(session)
                .all(Sql.of("{} AND phase = 'ABANDONED'", statement("of-target", load))).stream()
                        .filter(record -> record.counts().inserted() > 0)
                        .toList();
    }

    private static Sql windows(Load load, @Nullable Window window, String condition) {
        return window == null || load.target().mode().replaces() != Target.Scope.WINDOW
                ? Sql.EMPTY
                : Sql.of(condition, window.end(), window.start());
    }

    /** The parts of its open load. */
    public List<SourcePart> partlyLoaded(Load load) {
        long open = new LoadLedger(session).lastId(Sql.of("{} AND phase = 'OPEN'", statement("of-target", load)));
        return session.query(statement("files", load).with("load_id", Sql.number(open)), LoadLedger::part);
    }

    public Optional<LoadRecord> lastCompleted(Load load) {
        return last(load, Sql.text("phase = 'DONE'"));
    }

    /** The parts of the last completed load that have rows to be tried again. Each load carries all such rows on. */
    public List<SourcePart> rejectsToRetry(Load load) {
        return lastCompleted(load)
                .map(last -> session.query(
                        statement("files-to-retry", load).with("load_id", last.id()),
                        row -> SourcePart.carried(row.text("file_name"), last.id(), row.count("file_number"))))
                .orElse(List.of());
    }

    public Optional<Position> position(Load load, String kind) {
        return session.first(
                statement("position", load).with("kind", kind),
                row -> new Position(kind, row.text("reached"), row.text("fingerprint")));
    }

    /** False if the load has none. */
    public boolean forgetPosition(Load load) {
        return session.tryRun(voidBounds(load).guard("position", statement("forget-position", load)));
    }

    /** False if the position is no longer the expected one. */
    public boolean movePosition(Load load, @Nullable Position expected, Position next) {
        Batch batch = expected == null
                ? voidBounds(load).add(statement("forget-position", load))
                : voidBounds(load)
                        .guard("position", statement("take-position", load).with("reached", expected.reached()));
        return session.tryRun(batch.add(addPosition(load, next, 0)));
    }

    /** For the transaction that marks the load done. */
    public Batch accept(Batch batch, Load load, LoadRecord record) {
        batch.add(statement("accept-files", load).with("load_id", record.id()));
        Bounds bounds = record.extraction().bounds();
        if (bounds != null) {
            Sql stands = statement("is-not-reset", load).with("load_id", Sql.number(record.id()));
            batch.add(Sql.of("{} AND {}", statement("forget-position", load), stands))
                    .add(Sql.of("{} WHERE {}", addPosition(load, bounds.next(), record.batchId()), stands));
        }
        return new LoadLedger(session)
                .removeEarlierGenerations(batch, record, load.target().mode());
    }

    /** Gives receipts the proofs of files that were hashed again and found the same, so that they are not read on every run. */
    public static List<Batch> renewProofs(List<Receipt> accepted, List<SourcePart> offered) {
        Map<String, Receipt> latest = new HashMap<>();
        accepted.forEach(receipt -> latest.put(receipt.part().name(), receipt));
        List<Sql> renewals = new ArrayList<>();
        for (SourcePart part : offered) {
            Receipt receipt = latest.get(part.name());
            if (receipt != null
                    && part.storeVersion() != null
                    && !part.storeVersion().equals(receipt.part().storeVersion())
                    && part.sha256().equals(receipt.part().sha256())
                    && Objects.equals(part.control(), receipt.part().control())) {
                renewals.add(LoadLedger.SQL
                        .get("renew-proof")
                        .with("store_version", part.storeVersion())
                        .with("load_id", receipt.loadId())
                        .with("file_name", part.name())
                        .with("hash", part.sha256()));
            }
        }
        return Slices.of(renewals, RENEWALS_PER_BATCH).stream()
                .map(some -> {
                    Batch batch = new Batch();
                    some.forEach(batch::add);
                    return batch;
                })
                .toList();
    }

    /** For a new target: nothing that any load gave to an earlier table of its name is in it. */
    public static Batch voidAll(Batch batch, Load load) {
        return batch.add(statement("void-loads", load))
                .add(statement("void-positions", load))
                .add(statement("void-repeats", load));
    }

    /** Unfinished loads were chosen by the position as it was. */
    private Batch voidBounds(Load load) {
        return new Batch()
                .add(statement("void-bounds", load)
                        .with(
                                "ids",
                                statement("load-ids", load)
                                        .with(
                                                "condition",
                                                Sql.of(
                                                        "load_name = {} AND phase NOT IN ('DONE', 'ABANDONED')",
                                                        load.name()))));
    }

    private Sql addPosition(Load load, Position position, long batchId) {
        return statement("add-position", load)
                .with("kind", position.kind())
                .with("reached", position.reached())
                .with("fingerprint", position.fingerprint())
                .with("masked", load.masksPosition() ? 1 : 0)
                .with("batch_id", batchId);
    }

    private Optional<LoadRecord> last(Load load, Sql condition) {
        return new LoadLedger(session).last(Sql.of("{} AND {}", statement("of-target", load), condition));
    }

    private static Sql statement(String name, Load load) {
        return LoadLedger.SQL
                .get(name)
                .with("load", load.name())
                .with("table_key", load.target().table().identity());
    }

    /** Those that its target has been given; none unless its mode replaces windows. */
    public List<Window> loadedWindows(Load load) {
        return load.target().mode().replaces() != Target.Scope.WINDOW
                ? List.of()
                : session.query(
                        statement("loaded-windows", load),
                        row -> new Window(row.instant("window_start"), row.instant("window_end")));
    }
}
