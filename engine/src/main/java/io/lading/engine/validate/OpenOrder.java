package io.lading.engine.validate;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Premises;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.write.TargetWindow;
import io.lading.engine.write.TargetWrites;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Stops a load whose result depends on an order of its parts that nothing has settled. */
record OpenOrder(Session session, IncomingRows rows, LoadRecord record) {
    void requireHarmless(Premises.Doubt doubt) {
        List<SourcePart> parts = new LoadLedger(session).parts(record);
        List<Long> numbers = LongStream.rangeClosed(1, parts.size())
                .filter(number ->
                        doubt.parts().contains(parts.get((int) number - 1).name()))
                .boxed()
                .toList();
        Sql winners = Sql.of(
                "SELECT s.* FROM ({}) s WHERE s._file IN ({})", rows.valid(), Sql.join(", ", numbers, Sql::number));
        boolean ofWindow = rows.load().target().mode().replaces() == Target.Scope.WINDOW;
        if (ofWindow
                ? takeKeysOfLaterWindows(winners)
                : supersedeOtherValues(winners) || (doubt.ofLoadedRows() && changeTarget(winners))) {
            throw new LadingException(ErrorCode.CHOICE_NEEDED, doubt.message());
        }
    }

    private boolean supersedeOtherValues(Sql winners) {
        List<String> key = rows.load().target().rowKey();
        Function<String, Sql> loser = column -> Sql.of("l.{}", rows.name(column));
        return record.counts().superseded() > 0
                && session.exists(Sql.of(
                        "SELECT 1 FROM ({}) s JOIN ({}) l ON {} AND l._file <> s._file WHERE EXISTS (SELECT {} EXCEPT SELECT {})",
                        winners,
                        rows.withStatus(RowStatus.SUPERSEDED, true),
                        Sql.join(" AND ", key, column -> Sql.of("{} = {}", rows.value(column), loser.apply(column))),
                        Sql.join(", ", rows.load().storedColumns(), rows::value),
                        Sql.join(", ", rows.load().storedColumns(), loser)));
    }

    private boolean changeTarget(Sql winners) {
        return rows.target()
                .map(table -> new TargetWrites(rows, record, table))
                .filter(writes -> session.exists(Sql.of(
                        "SELECT 1 FROM ({}) s WHERE {}",
                        winners,
                        writes.inTarget(
                                Sql.of("{} AND {}", writes.isCounterpart(), writes.differs(writes.updatable()))))))
                .isPresent();
    }

    private boolean takeKeysOfLaterWindows(Sql winners) {
        return rows.target()
                .map(table -> new TargetWrites(rows, record, table))
                .filter(writes -> session.exists(Sql.of(
                        "SELECT 1 FROM ({}) s WHERE {}", winners, writes.inTarget(TargetWindow.laterRows(writes)))))
                .isPresent();
    }
}
