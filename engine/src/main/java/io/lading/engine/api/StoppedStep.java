package io.lading.engine.api;

import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Node;
import io.lading.common.database.Session;
import io.lading.common.database.SqlFile;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.spi.Fences;
import java.util.Map;
import java.util.Optional;

/** What the ledger says of a step whose attempts are over, and may not have told all that they committed. */
public record StoppedStep(Session session, String pipeline, String runUuid, Node node) {
    private static final SqlFile SQL = SqlFile.of(StoppedStep.class, "stopped");

    /** After this, no attempt at the step commits any more: each transaction checks the step's own fence. */
    public void shutOut() {
        String fence = node.work() instanceof Node.LoadPart part
                ? part.isShard()
                        ? Fences.ofShard(part.load().name(), part.shard())
                        : Fences.ofStaging(part.load().name())
                : Fences.ofStep(pipeline, node.name());
        session.execute(SQL.get("break-fence").with("resource", fence));
    }

    /** Of its load, by the load's name. None for a step of another kind, or before the load has begun. */
    public Map<String, RowCounts> counts() {
        return load().map(record -> Map.of(record.name(), record.counts())).orElse(Map.of());
    }

    /** The rows that it affected, if all its work is committed. A step that only prepares a load is never so, and is repeated. */
    public Optional<Long> rowsIfDone(int generation) {
        if (!(node.work() instanceof Node.LoadPart part)) {
            return session.first(
                    SQL.get("done-mark")
                            .with("run", runUuid)
                            .with("step", node.name())
                            .with("generation", generation),
                    row -> row.count("rows_affected"));
        }
        boolean isLast = part.part() == (part.load().hasTarget() ? Node.Part.LOAD : Node.Part.ACCEPT);
        return load().filter(record -> isLast
                        && record.phase() == LoadRecord.Phase.DONE
                        && record.run().generation() >= generation)
                .map(record -> record.counts().inserted() + record.counts().updated());
    }

    private Optional<LoadRecord> load() {
        return node.work() instanceof Node.LoadPart part
                ? new LoadLedger(session).find(runUuid, part.load().name())
                : Optional.empty();
    }
}
