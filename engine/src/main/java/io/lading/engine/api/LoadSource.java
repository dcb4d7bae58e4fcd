package io.lading.engine.api;

import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.source.ExtractRequest;
import io.lading.common.source.Offer;
import io.lading.common.source.SourceConnector;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Receipts;
import io.lading.engine.lifecycle.Action;
import io.lading.engine.lifecycle.LoadFacts;
import io.lading.engine.lifecycle.LoadLifecycle;
import io.lading.engine.lifecycle.SourceFacts;
import io.lading.engine.staging.KnownTables;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A load's source, and the ledger's memory of it. */
record LoadSource(SourceConnector connector, Session session, LoadRef ref) implements AutoCloseable {
    /** The load's columns, as its target would have them. */
    List<Column> columns() {
        return fit(connector.describe());
    }

    /**
     * @param earlier what an earlier attempt of the run recorded
     * @param anyRun true to be offered the parts of all windows and parameters
     */
    SourceFacts ask(@Nullable LoadRecord earlier, boolean anyRun) {
        Load load = ref.load();
        boolean targetIsGone = load.hasTarget() && target().isEmpty();
        boolean startsOver = targetIsGone || (ref.run().forced() && load.isRepeatable());
        // Outside a run, the database may have no ledger yet.
        Optional<Receipts> ledger = Optional.of(new Receipts(session))
                .filter(any -> !ref.run().isSupposed() || Migrations.LEDGER.isPresent(session));
        Optional<Receipts> byContent = ledger.filter(any -> load.source().isReplayable());
        List<Receipts.Receipt> receipts = byContent.map(known -> known.of(load)).orElse(List.of());
        Optional<String> kind = load.source().positionKind();
        Offer offer = connector.offer(new ExtractRequest(
                ledger.filter(any -> !startsOver)
                        .flatMap(known -> kind.flatMap(wanted -> known.position(load, wanted)))
                        .orElse(null),
                Optional.ofNullable(earlier)
                        .map(record -> record.extraction().bounds())
                        .filter(kept -> kind.equals(Optional.of(kept.next().kind())))
                        .orElse(null),
                receipts.stream()
                        .map(Receipts.Receipt::acceptedAt)
                        .max(Comparator.naturalOrder())
                        .orElse(null),
                anyRun));
        LoadLedger loads = new LoadLedger(session);
        return new SourceFacts(
                offer.withColumns(fit(offer.extract().columns())),
                startsOver,
                receipts.stream().map(Receipts.Receipt::part).toList(),
                byContent
                        .filter(any -> offer.extract().complete())
                        .flatMap(known ->
                                known.lastChange(load, ref.run().values().window()))
                        .map(last -> new SourceFacts.LastChange(last, loads.parts(last)))
                        .orElse(null),
                ledger.filter(any -> load.retryRejects() && !targetIsGone)
                        .map(known -> known.rejectsToRetry(load))
                        .orElse(List.of()),
                earlier == null ? List.of() : loads.parts(earlier));
    }

    /** What a new run would do first. */
    Action firstAction(SourceFacts facts, List<LoadRecord> open) {
        return LoadLifecycle.next(LoadFacts.of(ref.firstStep(), ref.definition().dag(), ref.run(), open, null)
                .with(facts));
    }

    List<LoadRecord> openLoads() {
        return Migrations.LEDGER.isPresent(session)
                ? new LoadLedger(session).openOfLoad(ref.load().name())
                : List.of();
    }

    @Override
    public void close() {
        connector.close();
    }

    /** A source's own columns get types that the target can have, and those that it computes are not stored. */
    private List<Column> fit(List<Column> columns) {
        if (!ref.load().columns().isEmpty()) {
            return columns;
        }
        Optional<Table> target = target();
        return columns.stream()
                .map(column -> Column.plain(
                        column.name(),
                        session.dialect().types().storable(column.type()),
                        false,
                        target.flatMap(existing -> existing.column(column.name()))
                                .filter(TableColumn::computed)
                                .isEmpty()))
                .toList();
    }

    private Optional<Table> target() {
        return KnownTables.in(session, Map.of()).targetOf(ref.load());
    }
}
