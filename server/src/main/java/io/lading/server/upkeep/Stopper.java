package io.lading.server.upkeep;

import io.lading.common.concurrent.Background;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Reservations;
import io.lading.common.control.Run;
import io.lading.common.control.Stops;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Secrets;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.StoppedStep;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends cancelled runs once their steps have stopped, with the counts and the completed steps that the ledgers have. It needs no
 * worker, since the only one may be dead. Any number of processes may do so at once.
 */
public record Stopper(ControlStore store, Ledgers ledgers) {
    private static final Logger LOG = LoggerFactory.getLogger(Stopper.class);
    private static final Duration LONGEST_LOCK_WAIT = Duration.ofSeconds(5);

    /** Sees to this holder's runs, and to those that have no coordinator. */
    public void advance(Holder holder) {
        for (Stops.Stopping stopping : store.stops().stopping()) {
            Run run = stopping.run();
            if (run.holder().equals(holder) || !store.nodes().hasCoordinator(run.holder())) {
                Background.attempt("Stopping run " + run.batchId(), () -> endIfStopped(stopping));
            }
        }
    }

    private void endIfStopped(Stops.Stopping stopping) {
        Run run = stopping.run();
        List<Stops.LastAttempt> attempts = store.stops().lastAttempts(stopping);
        if (attempts.stream().anyMatch(last -> last.outcome() == null)) {
            return;
        }
        Definition definition = store.versions().get(run.versionHash());
        String remark = "";
        for (Stops.LastAttempt last : attempts) {
            try {
                settle(run, definition, last);
            } catch (LadingException e) {
                if (e.code().isTemporary() && !stopping.isOverdue()) {
                    throw e;
                }
                remark = "\nThe ledger could not be read for " + last.key().step()
                        + ", which may have committed more than this run shows. A resume corrects that. "
                        + Secrets.redact(e.getMessage());
            }
        }
        store.stops().end(run, definition.dag().nodes().stream().map(Node::name).toList(), remark);
        LOG.atInfo().addKeyValue("run", run.batchId()).log("Run {} has stopped", run.batchId());
    }

    private void settle(Run run, Definition definition, Stops.LastAttempt last) {
        if (last.hasSucceeded()) {
            store.stops().endAsTold(run, last);
            return;
        }
        Node node = definition.requireReadable().dag().node(last.key().step()).orElse(null);
        if (node == null) {
            return;
        }
        try (Session session = ledgers.openAnew(
                        node.options().connection(), definition.resources(), run.projectFolder())
                .session()) {
            // A frozen worker whose session cannot be ended keeps its locks.
            session.spoil();
            session.execute(session.dialect()
                    .statement("set-lock-timeout")
                    .with("milliseconds", Sql.number(LONGEST_LOCK_WAIT.toMillis())));
            StoppedStep step = new StoppedStep(session, run.pipeline(), run.uuid(), node);
            shutOut(step, last.key());
            step.counts().forEach((load, counts) -> store.stops().count(run, load, counts));
            step.rowsIfDone(store.runs().generationOf(run, node.name()))
                    .ifPresent(rows -> store.stops().complete(run, last.key(), rows));
        }
    }

    /** What the ledger says is final only when no session of the step can still commit. */
    private void shutOut(StoppedStep step, AttemptKey last) {
        Reservations reservations = store.reservations();
        List<Reservations.Leftover> leftovers = reservations.leftovers().stream()
                .filter(leftover -> leftover.attempt().batchId() == last.batchId()
                        && leftover.attempt().step().equals(last.step())
                        && leftover.attempt().attempt() <= last.attempt())
                .toList();
        if (!leftovers.isEmpty()) {
            List<Reservations.Leftover> ended = leftovers.stream()
                    .filter(leftover -> step.session().endOther(leftover.session()))
                    .toList();
            step.shutOut();
            ended.forEach(reservations::forget);
        }
    }
}
