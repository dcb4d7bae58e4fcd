package io.lading.engine.undo;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.ledger.UndoRecord;
import io.lading.engine.write.ImageTable;
import io.lading.engine.write.InsertedRows;
import io.lading.engine.write.WriteDialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Tells, from what is kept for undoing a table's loads, whether its rows are still as Lading left them. */
public record AsLoaded(Session session, WriteDialect dialect, Table table, String tableKey) {
    private static final int MOST_LATER_LOADS = 10;

    /**
     * Those of these keys for which that is known: true if the row is as it was left.
     *
     * @param writers by key, the run that wrote it last
     */
    public Map<String, Boolean> of(Map<String, Long> writers) {
        Map<String, Boolean> answers = new HashMap<>();
        for (UndoRecord record : new UndoLedger(session).inTable(tableKey)) {
            List<String> keys = writers.keySet().stream()
                    .filter(key -> Objects.equals(writers.get(key), record.batchId()))
                    .toList();
            if (!keys.isEmpty()
                    && record.isOfTarget()
                    && record.obstacle() == null
                    && !record.layout().key().isEmpty()
                    && record.layout().fits(table)) {
                ask(new ImageTable(session, dialect, record, table), keys, answers);
            }
        }
        return answers;
    }

    private void ask(ImageTable images, List<String> keys, Map<String, Boolean> answers) {
        KeptChanges kept = new KeptChanges(images, table.rows(dialect.database()), images.exists());
        InsertedRows inserted = kept.inserted();
        Function<String, Sql> isListed =
                alias -> Sql.of("{} IN ({})", inserted.keyText(alias), Sql.join(", ", keys, Sql::value));
        if (kept.hasImageTable()) {
            session.query(
                    Sql.of(
                            "SELECT {} AS spelled, CASE WHEN EXISTS (SELECT 1 FROM {} t WHERE {} AND {}) THEN 1 ELSE 0 END AS is_there FROM ({}) m WHERE {}",
                            inserted.keyText("m"),
                            kept.rows(),
                            images.sameKey("t", "m"),
                            kept.hasHash(Sql.text("m._lading_hash")),
                            images.rows(ImageTable.Side.MARK),
                            isListed.apply("m")),
                    row -> answers.merge(row.text("spelled"), row.flag("is_there"), Boolean::logicalAnd));
        }
        if (inserted.areUnmarked() && inserted.areAllKnown()) {
            Sql asThen = withoutLaterLoads(images.record());
            List<InsertedRows.Difference> groups = inserted.differences(asThen);
            session.query(
                            Sql.of(
                                    "SELECT * FROM ({}) p WHERE p.spelled IN ({})",
                                    inserted.placed(asThen, Sql.of("{} AS spelled, ", inserted.keyText("t"))),
                                    Sql.join(", ", keys, Sql::value)),
                            row -> Map.entry(row.text("spelled"), row.count("_lading_place")))
                    .forEach(row -> {
                        Optional<InsertedRows.Difference> own = groups.stream()
                                .filter(group -> group.isOf(row.getValue()))
                                .findFirst();
                        if (own.isEmpty() || own.get().pointsAt(row.getValue())) {
                            answers.putIfAbsent(row.getKey(), own.isEmpty());
                        }
                    });
        }
    }

    /** Their rows would be taken for another's changes. Each makes the query longer, so of many none is taken back. */
    private Sql withoutLaterLoads(UndoRecord record) {
        List<UndoRecord> later = new UndoLedger(session)
                .inTable(tableKey).stream()
                        .filter(other -> other.id() > record.id()
                                && other.obstacle() == null
                                && other.layout().fits(table))
                        .toList();
        Sql rows = table.rows(dialect.database());
        for (UndoRecord other : later.size() > MOST_LATER_LOADS ? List.<UndoRecord>of() : later) {
            ImageTable images = new ImageTable(session, dialect, other, table);
            rows = new KeptChanges(images, rows, images.exists()).undone();
        }
        return rows;
    }
}
