package io.lading.engine.ledger;

import io.lading.common.database.Batch;
import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.source.Bounds;
import io.lading.common.source.Position;
import io.lading.common.source.SourcePart;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the ledger says has been accepted: parts, and the positions of incremental sources. */
public record Receipts(Session session) {

    public record Receipt(SourcePart part, long batchId, Instant acceptedAt) {}

    public <T> List<T> positions(Row.Mapper<T> mapper) {
        return session.query(LoadLedger.SQL.get("positions"), mapper);
    }

    /** Oldest first. */
    public List<Receipt> of(Load load) {
        return session.query(
                statement("receipts", load),
                row -> new Receipt(LoadLedger.part(row), row.count("batch_id"), row.instant("accepted_at")));
    }

    /** The last load that changed the target, or this window of it, if it completed. An open one is not read, since its chunk may have it locked. */
    public Optional<LoadRecord> lastChange(Load load, @Nullable Window window) {
        Sql overlaps = window == null || load.target().mode().replaces() != Target.Scope.WINDOW
                ? Sql.EMPTY
                : Sql.of("AND window_start < {} AND window_end > {}", window.end(), window.start());
        long unfinished = new LoadLedger(session)
                .lastId(Sql.of("{} AND phase IN ('OPEN', 'ABANDONED') {}", statement("of-target", load), overlaps));
        return last(load, Sql.of("phase = 'DONE' {}", overlaps)).filter(done -> done.id() > unfinished);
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
                        row -> new SourcePart(row.text("file_name"), 0, "", null, last.id(), row.count("file_number"))))
                .orElse(List.of());
    }

    public Optional<Position> position(Load load, String kind) {
        return session.first(
                statement("position", load).with("kind", kind),
                row -> new Position(kind, row.text("reached"), row.text("fingerprint")));
    }

    /** False if the load has none. */
    public boolean forgetPosition(Load load) {
        return session.execute(statement("forget-position", load)) > 0;
    }

    /** False if the position is no longer the expected one. */
    public boolean movePosition(Load load, @Nullable Position expected, Position next) {
        Batch batch = expected == null
                ? new Batch().add(statement("forget-position", load))
                : new Batch().guard("position", statement("take-position", load).with("reached", expected.reached()));
        return session.tryRun(batch.add(addPosition(load, next, 0)));
    }

    /** For the transaction that marks the load done. */
    public Batch accept(Batch batch, Load load, LoadRecord record) {
        batch.add(statement("accept-files", load).with("load_id", record.id()));
        Bounds bounds = record.extraction().bounds();
        if (bounds != null) {
            batch.add(statement("forget-position", load)).add(addPosition(load, bounds.next(), record.batchId()));
        }
        return new LoadLedger(session)
                .removeEarlierGenerations(batch, record, load.target().mode());
    }

    /** For the transaction that creates a target: nothing that any load gave to an earlier table of its name is in it. */
    public static Batch voidAll(Batch batch, Load load) {
        return batch.add(statement("void-loads", load)).add(statement("void-positions", load));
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
}
