package io.lading.engine.api;

import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.database.Table;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.RunValues;
import io.lading.common.source.Bounds;
import io.lading.common.source.Position;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import io.lading.common.text.Json;
import io.lading.common.text.Sha256;
import io.lading.engine.dialect.LoadDialects;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Receipts;
import io.lading.engine.ledger.UndoneReceipt;
import io.lading.engine.lifecycle.SourceFacts;
import io.lading.engine.lifecycle.UndoneParts;
import io.lading.engine.write.Drift;
import io.lading.engine.write.TargetIdentity;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What the ledger remembers of a load, as far as that holds for the table that is its target now. */
final class LoadMemory {
    private final Session session;
    private final Load load;
    private final RunValues values;
    private final TargetIdentity target;
    private final boolean targetIsNew;
    /** Empty outside a run, if the database has no ledger yet. */
    private final Optional<Receipts> ledger;
    /** Empty too if the target is new. */
    private final Optional<Receipts> standing;

    private final Optional<LoadRecord> last;

    LoadMemory(Session session, LoadRef ref) {
        this.session = session;
        this.load = ref.load();
        this.values = ref.run().values();
        this.target = new TargetIdentity(session, LoadDialects.of(session), load);
        this.targetIsNew = target.state().startsOver();
        this.ledger = Optional.of(new Receipts(session))
                .filter(any -> !ref.run().isSupposed() || Migrations.LEDGER.isPresent(session));
        this.standing = ledger.filter(any -> !targetIsNew);
        this.last = standing.flatMap(known -> known.lastCompleted(load));
    }

    /** Empty if the load declares its columns, or has no target yet. */
    Optional<Drift> drift(Supplier<List<Column>> source) {
        return (load.columns().isEmpty() ? target.table() : Optional.<Table>empty())
                .map(table -> new Drift(
                        target.dialect(),
                        load,
                        source.get(),
                        table,
                        last.map(LoadRecord::extraction).orElse(null),
                        target.isOwn(table)));
    }

    /** None if no load has completed. */
    List<Column> lastColumns() {
        return last.map(record -> record.extraction().resolve(load).columns()).orElse(List.of());
    }

    boolean targetIsNew() {
        return targetIsNew;
    }

    /** The last completed load, which stands for the receipts and the position, and the parameters that a query may have used. */
    String basis() {
        return lastCompleted()
                + (load.source().isReplayable() ? "" : " " + Sha256.of(Json.write(new TreeMap<>(values.parameters()))));
    }

    boolean premisesHold(LoadRecord record) {
        if (record.phase() != LoadRecord.Phase.DONE) {
            return new LoadLedger(session).premises(record).holdWith(basis());
        }
        Bounds bounds = record.extraction().bounds();
        return bounds == null || (lastCompleted() == record.id() && position().equals(Optional.of(bounds.next())));
    }

    Optional<Position> position() {
        return standing.flatMap(known -> load.source().positionKind().flatMap(kind -> known.position(load, kind)));
    }

    List<Receipt> accepted() {
        return ofParts(standing).map(known -> known.of(load)).orElse(List.of());
    }

    /** A complete extract may be of any window, so for it they always count. */
    List<Receipt> lost(List<Receipt> accepted) {
        if (!accepted.isEmpty() && !load.takesCompleteExtract()) {
            return List.of();
        }
        Set<Receipt> kept = Set.copyOf(accepted);
        return ofParts(ledger).map(known -> known.ever(load)).orElse(List.of()).stream()
                .filter(receipt -> !kept.contains(receipt))
                .toList();
    }

    List<SourcePart> outgrown(List<Receipt> accepted) {
        Set<String> names =
                accepted.stream().map(receipt -> receipt.part().name()).collect(Collectors.toSet());
        return ofParts(standing)
                .filter(any ->
                        accepted.stream().anyMatch(receipt -> receipt.part().grownFrom() != null))
                .map(known -> known.outgrown(load))
                .orElse(List.of())
                .stream()
                .filter(part -> names.contains(part.name()))
                .toList();
    }

    Optional<SourceFacts.LastExtract> lastExtract() {
        return ofParts(ledger).flatMap(known -> known.lastExtract(load, values.window())
                .map(last -> new SourceFacts.LastExtract(
                        last,
                        new LoadLedger(session)
                                .parts(last).stream()
                                        .filter(part -> !part.isCarried())
                                        .toList(),
                        !targetIsNew && known.lastChange(load, values.window()) == last.id())));
    }

    List<SourceFacts.Abandoned> abandoned(List<Receipt> accepted) {
        List<LoadRecord> records = standing.filter(any -> !load.isRepeatable())
                .map(known -> known.abandoned(load))
                .orElse(List.of());
        return records.stream()
                .map(record -> new SourceFacts.Abandoned(
                        record,
                        new LoadLedger(session)
                                .parts(record).stream()
                                        .filter(part -> part.sha256().isEmpty()
                                                ? lastCompleted() < record.id()
                                                : accepted.stream()
                                                        .noneMatch(receipt -> receipt.loadId() > record.id()
                                                                && (receipt.part()
                                                                                .name()
                                                                                .equals(part.name())
                                                                        || receipt.part()
                                                                                .sha256()
                                                                                .equals(part.sha256()))))
                                        .toList()))
                .filter(abandoned -> !abandoned.parts().isEmpty() && target.rowsUpTo(1) > 0)
                .toList();
    }

    UndoneParts undone() {
        List<UndoneReceipt> undone =
                ofParts(ledger).map(known -> known.undone(load)).orElse(List.of());
        return new UndoneParts(
                load,
                undone,
                undone.isEmpty() ? List.of() : ledger.orElseThrow().ever(load));
    }

    List<SourcePart> rejectsToRetry() {
        return standing.filter(any -> load.triesRejectsAgain())
                .map(known -> known.rejectsToRetry(load))
                .orElse(List.of());
    }

    /** Whether the target has rows that a reading from the source's beginning would add again. */
    boolean holdsRowsWithoutPosition() {
        return !load.isRepeatable()
                && load.source().positionKind().isPresent()
                && position().isEmpty()
                && lastCompleted() != 0
                && target.rowsUpTo(1) > 0;
    }

    /** 0 if none has. */
    long lastCompleted() {
        return last.map(LoadRecord::id).orElse(0L);
    }

    private Optional<Receipts> ofParts(Optional<Receipts> receipts) {
        return receipts.filter(any -> load.source().isReplayable());
    }
}
