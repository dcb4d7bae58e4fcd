package io.lading.engine.undo;

import static java.util.stream.Collectors.toSet;

import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.write.ImageTable;
import java.util.Optional;
import java.util.Set;

/** Finds the later loads that rest on a load's work, even where they have changed none of its rows. */
record LaterLoads(LoadLedger ledger, Load load, LoadRecord undone, boolean masksKey) {

    /** Why this later load of the same table has to be undone first, if it has. */
    Optional<String> objection(LoadRecord later, Optional<KeptChanges> kept) {
        String run = "Run " + later.batchId();
        if (later.name().equals(undone.name())) {
            if (undone.extraction().bounds() != null || load.triesRejectsAgain()) {
                return Optional.of(run + " has gone on from where it left off.");
            }
            if (undone.extraction().complete() && load.takesCompleteExtract() && coverSameRows(later)) {
                return Optional.of(
                        run
                                + " has loaded a later extract, which has replaced these rows. If that extract is right, nothing needs undoing.");
            }
            Set<String> contents = ledger.parts(undone).stream()
                    .map(SourcePart::sha256)
                    .filter(hash -> !hash.isEmpty())
                    .collect(toSet());
            Optional<SourcePart> same = ledger.parts(later).stream()
                    .filter(part -> !load.takesCompleteExtract()
                            && (contents.contains(part.sha256()) || contents.contains(part.grownFrom())))
                    .findFirst();
            if (same.isPresent()) {
                return Optional.of(run + " has read " + same.get().name() + " again, or more of it.");
            }
        }
        return kept.filter(KeptChanges::hasKey)
                .flatMap(changes -> ofKeys(later, changes))
                .map(words -> run + words);
    }

    private boolean coverSameRows(LoadRecord later) {
        Window one = undone.run().values().window();
        Window other = later.run().values().window();
        return load.target().mode().replaces() != Target.Scope.WINDOW
                || one == null
                || other == null
                || (one.start().isBefore(other.end()) && other.start().isBefore(one.end()));
    }

    private Optional<String> ofKeys(LoadRecord later, KeptChanges kept) {
        if (masksKey && later.counts().unchanged() == 0) {
            return Optional.empty();
        }
        Optional<Sql> brought = later.counts().unchanged() == 0 ? Optional.empty() : broughtKeys(later, kept);
        if (later.counts().unchanged() > 0 && brought.isEmpty()) {
            return Optional.of(" has brought rows that changed nothing, which may be these.");
        }
        Sql key = kept.inserted().keyText("t");
        Sql keys = Sql.of("SELECT {} AS spelled FROM {} t", key, kept.own());
        KeptChanges.Listed shared = kept.list(
                Sql.text("l.spelled"),
                masksKey,
                kept.statement("brought-again")
                        .with(
                                "brought",
                                brought.map(rows -> Sql.of("SELECT {} AS spelled FROM ({}) t", key, rows))
                                        .orElse(kept.statement("traced-keys").with("load_id", Sql.number(later.id()))))
                        .with(
                                "keys",
                                !kept.hasImageTable()
                                        ? keys
                                        : Sql.of(
                                                "{} UNION ALL SELECT {} FROM ({}) t",
                                                keys,
                                                key,
                                                kept.images().rows(ImageTable.Side.IMAGE))));
        return shared.rows() == 0
                ? Optional.empty()
                : Optional.of(" has brought the same keys: " + shared.spell() + ".");
    }

    /** A query of all its keys, if it has kept them. */
    private static Optional<Sql> broughtKeys(LoadRecord later, KeptChanges kept) {
        ImageTable own = kept.images();
        return new UndoLedger(own.session())
                .find(later.runUuid(), later.name(), "")
                .filter(record -> kept.hasImageTable()
                        && record.layout().images().equals(own.layout().images())
                        && record.layout().key().equals(own.layout().key()))
                .map(record ->
                        new ImageTable(own.session(), own.dialect(), record, own.table()).rows(ImageTable.Side.BROUGHT))
                .filter(own.session()::exists);
    }
}
