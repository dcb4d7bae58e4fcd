package io.lading.engine.api;

import static java.util.Objects.requireNonNull;

import io.lading.common.counts.RowCounts;
import io.lading.common.dag.Node;
import io.lading.common.dag.Node.Part;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.error.LadingException;
import io.lading.engine.dialect.LoadDialects;
import io.lading.engine.ledger.Extraction;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.LoadRecord.Phase;
import io.lading.engine.ledger.Receipts;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.lifecycle.Action;
import io.lading.engine.lifecycle.LoadFacts;
import io.lading.engine.lifecycle.LoadFacts.Progress;
import io.lading.engine.lifecycle.LoadLifecycle;
import io.lading.engine.lifecycle.NewParts;
import io.lading.engine.lifecycle.SourceFacts;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.KnownTables;
import io.lading.engine.staging.Stager;
import io.lading.engine.staging.Staging;
import io.lading.engine.staging.ValidView;
import io.lading.engine.undo.Undoer;
import io.lading.engine.validate.Validator;
import io.lading.engine.write.Change;
import io.lading.engine.write.ChunkWriter;
import io.lading.engine.write.LateVersions;
import io.lading.engine.write.LoadDialect;
import io.lading.engine.write.MissedRows;
import io.lading.engine.write.Publisher;
import io.lading.engine.write.TargetAlterations;
import io.lading.engine.write.TargetIdentity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs one step of a load: it gathers the facts, asks the {@link LoadLifecycle}, and does as it is told until the step ends. */
final class StepRunner {
    private final StepContext step;
    private final Node.LoadPart part;
    private final LoadSource source;
    private final OpenLoads openLoads;
    private final LoadRef ref;
    private final Load load;
    private final LoadLedger ledger;
    private final LoadDialect dialect;
    private final Staging staging;
    private final Stager stager;
    private @Nullable IncomingRows rows;
    /** From before anything was decided or checked, so that a chunk notices any change since. */
    private String targetShape = "";

    private boolean lacksDelivery;

    StepRunner(StepContext step, Node.LoadPart part, LoadSource source, OpenLoads openLoads) {
        this.step = step;
        this.part = part;
        this.source = source;
        this.openLoads = openLoads;
        this.ref = source.ref();
        this.load = part.load();
        this.ledger = new LoadLedger(step.session());
        this.dialect = LoadDialects.of(step.session());
        this.staging = new Staging(step.session(), dialect, load);
        this.stager = new Stager(step, staging, ref.run(), ref.parameters().zone());
    }

    StepResult run() {
        // A shard takes only its own fence, so that the others can work beside it.
        step.fences()
                .take(
                        part.isShard()
                                ? List.of(Fences.ofShard(load.name(), part.shard()))
                                : Stream.concat(Stream.of(Fences.ofStaging(load.name())), tables().map(Fences::ofTable))
                                        .toList());
        dialect.tuneSession();
        UndoLedger undos = new UndoLedger(step.session());
        if (part.choosesInput()) {
            openLoads.finishUndos(undos.begunOfLoad(load.name()));
            Undoer.removeExpired(step.session(), load.name());
        }
        // A member that a half-done undo is yet to take out must not get new facts.
        Stream.concat(
                        tables(),
                        load.lookups().stream()
                                .filter(any -> part.part() == Part.LOAD)
                                .map(lookup -> lookup.table().identity()))
                .distinct()
                .map(undos::begunInTable)
                .forEach(openLoads::finishUndos);
        LoadFacts facts = readLedger();
        while (true) {
            Action action = LoadLifecycle.next(facts);
            if (action instanceof Action.End end) {
                StepResult result = end(end, facts);
                return new StepResult(result.skipped(), result.rows(), result.note(), lacksDelivery);
            }
            facts = perform(action, facts);
        }
    }

    /** The identities of those that the coordinator has given to this step. */
    private Stream<String> tables() {
        return part.part() != Part.LOAD
                ? Stream.empty()
                : Stream.concat(Stream.of(load.target().table()), load.extendedDimensions().stream())
                        .map(TableName::identity);
    }

    private LoadFacts readLedger() {
        rows = null;
        targetShape = part.part() == Part.LOAD ? new TargetIdentity(step.session(), dialect, load).shape() : "";
        List<LoadRecord> open = new ArrayList<>(ledger.openOfLoad(load.name()));
        tables().map(ledger::openInTable).forEach(open::addAll);
        return LoadFacts.of(
                part,
                ref.definition().dag(),
                ref.run(),
                open,
                ledger.find(ref.run().runUuid(), load.name()).orElse(null));
    }

    private LoadFacts perform(Action action, LoadFacts facts) {
        if (action instanceof Action.FinishOpenLoad finish) {
            openLoads.finish(finish.open());
            return readLedger();
        }
        if (action instanceof Action.AskSource ask) {
            SourceFacts asked = source.ask(ask.earlier(), false, step.listener());
            NewParts parts = new NewParts(load, ref.run(), asked);
            Receipts.renewProofs(asked.accepted(), asked.offer().extract().parts())
                    .forEach(step.fences()::commit);
            source.connector().acknowledge(parts.leftovers());
            lacksDelivery = parts.lacksDelivery();
            Optional.ofNullable(asked.offer().blocked())
                    .filter(blocked -> blocked.age()
                                    .compareTo(ref.definition()
                                            .pipeline()
                                            .unattended()
                                            .staleAfter())
                            > 0)
                    .ifPresent(blocked -> step.listener().blocked(load.name(), blocked));
            return facts.with(asked);
        }
        if (action instanceof Action.Stage stage) {
            step.listener().reads(stage.extract().describe());
            return facts.after(
                    Progress.STAGED,
                    finishStaging(
                            stage.keepsRows()
                                    ? requireNonNull(stage.earlier())
                                    : stager.start(
                                            stage.earlier(),
                                            source.connector(),
                                            stage.extract(),
                                            stage.premises(),
                                            stage.note(),
                                            leavesRowsToShards())));
        }
        LoadRecord record = requireNonNull(facts.record());
        return action instanceof Action.Question question
                ? facts.with(question, answer(question, record))
                : work((Action.Work) action, facts, record);
    }

    private boolean answer(Action.Question question, LoadRecord record) {
        return switch (question) {
            case STAGING_HAS_ALL_ROWS -> staging.holds(record);
            case STAGING_HAS_ANY_ROW -> staging.holdsAnyOf(record);
            case PREMISES_HOLD -> source.premisesHold(record);
            case STAGING_IS_CLAIMED -> staging.isClaimedBy(record);
            case IS_SHARDED -> !ledger.shards(record).isEmpty();
            case HAS_THIS_SHARD -> ledger.shard(record, part.shard()).isPresent();
            case CAN_RESUME -> stager.canResume(record, source.connector());
        };
    }

    private LoadFacts work(Action.Work work, LoadFacts facts, LoadRecord record) {
        return switch (work) {
            case FINISH_SHARDS -> facts.after(Progress.STAGED, finishStaging(record));
            case COPY_TEXT -> facts.after(Progress.NOTHING, stager.copyText(record, source.basis()));
            case CONVERT_AGAIN -> facts.after(Progress.STAGED, stager.convertAgain(record));
            case VALIDATE ->
                facts.after(Progress.VALIDATED, new Validator(step, dialect, rows(record)).validate(record, ref.run()));
            case CHECK -> {
                alter(record);
                LoadRecord checked = new Validator(step, dialect, rows(record)).check(record, writer(record));
                step.listener().counted(checked.key(), checked.counts());
                long corrected = LateVersions.correct(step, dialect, rows(record), checked, true);
                if (corrected > 0) {
                    writer(record).commitAside(List.of(new Change.Note(LateVersions.note(corrected))));
                }
                yield facts.after(Progress.CHECKED, checked);
            }
            case PUBLISH -> {
                LoadRecord written = new Publisher(step, dialect, rows(record), writer(record))
                        .publish(ref.definition().pipeline(), targetShape);
                yield written.phase() == Phase.DONE ? facts.after(Progress.WRITTEN, written) : readLedger();
            }
            case OFFER_VIEW -> {
                new ValidView(rows(record)).create(step, record);
                yield facts.after(Progress.WRITTEN, record);
            }
            case ACCEPT_VIEW -> facts.after(Progress.WRITTEN, writer(record).acceptView(staging.countWithoutStatus()));
        };
    }

    private LoadRecord finishStaging(LoadRecord record) {
        return record.phase() != Phase.STAGING
                        || (leavesRowsToShards() && !ledger.shards(record).isEmpty())
                ? record
                : stager.finish(
                        record,
                        source.connector(),
                        () -> MissedRows.of(step.session(), source.connector(), record, () -> incoming(record), load));
    }

    private boolean leavesRowsToShards() {
        return part.choosesInput() && load.shards() > 1;
    }

    private StepResult end(Action.End end, LoadFacts facts) {
        if (end instanceof Action.Fail fail) {
            throw new LadingException(fail.code(), fail.message());
        }
        if (end instanceof Action.Skip skip) {
            if (skip.outdated() != null) {
                step.fences().commit(ledger.forget(skip.outdated()));
            }
            return withNothingToLoad(skip.reason(), facts.source());
        }
        if (end instanceof Action.Idle idle) {
            return new StepResult(false, null, idle.reason());
        }
        if (end instanceof Action.StageShard shard) {
            return new StepResult(false, stager.stageShard(shard.record(), source.connector(), part.shard()), null);
        }
        return complete(((Action.Complete) end).record());
    }

    /** The target may need widening all the same, or a dimension may have changed, which is known only in the load step. */
    private StepResult withNothingToLoad(String reason, @Nullable SourceFacts asked) {
        if (asked == null
                || !(asked.altersTarget()
                        || (load.looksUpAsOf() && source.target().isPresent()))) {
            return new StepResult(true, null, reason);
        }
        if (part.part() != Part.LOAD) {
            return new StepResult(false, null, reason);
        }
        LoadRecord none =
                LoadRecord.supposed(load, ref.run(), Extraction.of(asked.offer().extract()), Instant.EPOCH);
        String altered = alter(none);
        long corrected = LateVersions.correct(step, dialect, rows(none), none, false);
        return corrected == 0 && altered.isEmpty()
                ? new StepResult(true, null, reason)
                : new StepResult(
                        false,
                        corrected,
                        StringUtils.normalizeSpace(
                                reason + " " + altered + (corrected == 0 ? "" : " " + LateVersions.note(corrected))));
    }

    private String alter(LoadRecord record) {
        String done = source.drift(record.extraction())
                .map(drift -> new TargetAlterations(step, drift)
                        .make(writer(record), rows(record), ref.definition().pipeline()))
                .orElse("");
        if (!done.isEmpty()) {
            targetShape = new TargetIdentity(step.session(), dialect, load).shape();
        }
        return done;
    }

    private StepResult complete(LoadRecord record) {
        RowCounts counts = record.counts();
        step.listener().counted(record.key(), counts);
        if (record.phase() == Phase.DONE) {
            source.connector()
                    .acknowledge(ledger.parts(record).stream()
                            .filter(each -> !each.isCarried())
                            .toList());
        }
        long valid = counts.staged() - counts.rejected();
        return switch (part.part()) {
            case STAGE ->
                new StepResult(false, record.phase() == Phase.STAGING ? null : counts.staged(), record.note());
            case VALIDATE -> new StepResult(false, valid, load.shards() > 1 ? record.note() : null);
            case LOAD ->
                new StepResult(
                        false, load.hasTarget() ? counts.inserted() + counts.updated() : valid, record.loadNote());
            case ACCEPT -> new StepResult(false, counts.inserted(), null);
        };
    }

    /** Made once, and only when staging is over, since it asks the database for the types of derived columns. */
    private IncomingRows rows(LoadRecord record) {
        if (rows == null) {
            rows = incoming(record);
        }
        return rows;
    }

    private IncomingRows incoming(LoadRecord record) {
        return new IncomingRows(
                staging.over(record.extraction()).tables(), ref.parameters(), KnownTables.in(step.session(), Map.of()));
    }

    private ChunkWriter writer(LoadRecord record) {
        return new ChunkWriter(step, dialect, rows(record), ref.definition().bundle(), record);
    }
}
