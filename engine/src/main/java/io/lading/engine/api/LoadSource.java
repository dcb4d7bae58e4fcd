package io.lading.engine.api;

import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.source.ExtractRequest;
import io.lading.common.source.Offer;
import io.lading.common.source.Position;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.lifecycle.Action;
import io.lading.engine.lifecycle.LoadFacts;
import io.lading.engine.lifecycle.LoadLifecycle;
import io.lading.engine.lifecycle.NewParts;
import io.lading.engine.lifecycle.SourceFacts;
import io.lading.engine.staging.KnownTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
        LoadMemory memory = memory();
        boolean startsOver = memory.targetIsNew() || (ref.run().forced() && load.isRepeatable());
        List<Receipt> accepted = memory.accepted();
        List<Receipt> lost = memory.lost(accepted);
        Optional<String> kind = load.source().positionKind();
        Position position = startsOver ? null : memory.position().orElse(null);
        Offer offer = connector.offer(new ExtractRequest(
                position,
                Optional.ofNullable(earlier)
                        .filter(memory::premisesHold)
                        .map(record -> record.extraction().bounds())
                        .filter(kept -> kind.equals(Optional.of(kept.next().kind())))
                        .orElse(null),
                lost.isEmpty() ? accepted : lost,
                ref.definition().pipeline().unattended().staleAfter(),
                anyRun));
        SourceFacts facts = new SourceFacts(
                offer.withColumns(fit(offer.extract().columns())),
                memory.basis(),
                startsOver,
                accepted,
                lost,
                memory.outgrown(accepted),
                offer.extract().complete() ? memory.lastExtract().orElse(null) : null,
                memory.abandoned(accepted),
                memory.holdsRowsWithoutPosition(),
                // A reading from the beginning meets them anyway.
                kind.isPresent() && position == null ? List.of() : memory.rejectsToRetry(),
                earlier == null ? List.of() : new LoadLedger(session).parts(earlier),
                Map.of());
        while (true) {
            List<SourcePart> wanted = new NewParts(load, ref.run(), facts).toLookFor();
            if (wanted.isEmpty()) {
                return facts;
            }
            facts = facts.withFound(wanted.stream().collect(Collectors.toMap(part -> part, connector::stillHas)));
        }
    }

    String basis() {
        return memory().basis();
    }

    boolean premisesHold(LoadRecord record) {
        return memory().premisesHold(record);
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

    private LoadMemory memory() {
        return new LoadMemory(session, ref);
    }

    Optional<Table> target() {
        return KnownTables.in(session, Map.of()).targetOf(ref.load());
    }
}
