package io.lading.server.operate;

import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Repair;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.UsageException;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.LoadAdmin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one person does to one run, from the command line or over HTTP. Each change is audited. */
public record Intervention(ControlStore store, String actor, Run run) {

    /**
     * The run is then stopping, or cancelled if it had not started. Asking again while it stops changes nothing.
     * Of a backfill's latest run that has ended, it drops the rest of the backfill, and returns false.
     */
    public boolean cancel(String reason) {
        if (store.stops().cancel(run.batchId(), "Cancelled by " + actor + (reason.isBlank() ? "." : ": " + reason))) {
            store.audit(actor, "cancel", "run " + run.batchId(), reason);
            return true;
        }
        if (run.status() == RunStatus.STOPPING) {
            return true;
        }
        if (!store.stops().dropBackfill(run.batchId())) {
            throw new UsageException("Run " + run.batchId() + " has ended already, or has just been cancelled.");
        }
        store.audit(actor, "cancel", "the backfill of run " + run.batchId(), reason);
        return false;
    }

    /** Refuses to go on under this definition. Half of a run must not go to another environment's databases. */
    public void checkCarryingOn(Definition definition) {
        definition.requireReadable();
        store.runs().checkResumable(run);
        String began = store.versions().get(run.versionHash()).bundle().environment();
        if (!Objects.equals(began, definition.bundle().environment())) {
            throw new UsageException("Run " + run.batchId() + " began " + spell(began) + ", and has to go on so.");
        }
    }

    /**
     * Queues the run again.
     *
     * @param restaged as {@link #stagesToReprocess} gives them; none for a resume
     */
    public Run carryOn(
            Definition current,
            Path folder,
            Map<String, String> given,
            Holder holder,
            List<String> restaged,
            boolean forced) {
        Definition definition = toGoOnUnder(current);
        Run resumed = store.runs()
                .resume(
                        run,
                        definition,
                        folder,
                        NewRun.parameters(
                                definition.pipeline(), given, run.values().parameters()),
                        holder,
                        definition.dag().withDescendants(restaged),
                        forced);
        store.audit(actor, restaged.isEmpty() ? "resume" : "reprocess", "run " + run.batchId(), definition.hash());
        return resumed;
    }

    /** An undo stays the same undo, and a mend stays a mend. */
    private Definition toGoOnUnder(Definition current) {
        Definition own = store.versions().get(run.versionHash());
        if (!own.bundle().mends()) {
            return own.bundle().undoes() ? own : current;
        }
        Definition mend = ProjectReader.read(current.bundle().toRepair(Repair.MEND));
        store.pipelines().storeAside(mend);
        return mend;
    }

    /** The stage steps of the loads whose text is kept. Having none is refused. */
    public List<String> stagesToReprocess(Definition definition, Path folder, Ledgers ledgers) {
        if (!run.status().isEnded()) {
            throw new UsageException("Run " + run.batchId() + " has not ended.");
        }
        if (store.versions().get(run.versionHash()).bundle().undoes()) {
            throw new UsageException("Run " + run.batchId() + " is an undo, so it has nothing to reprocess.");
        }
        checkCarryingOn(definition);
        List<String> stages = definition.pipeline().loads().stream()
                .filter(load -> load.options().enabled())
                .filter(load -> ledgers.open(load.options().connection(), definition.resources(), folder)
                        .call(session -> new LoadAdmin(session).canReprocess(load, run.uuid())))
                .map(load -> Node.Part.STAGE.stepName(load.name()))
                .toList();
        if (stages.isEmpty()) {
            throw new UsageException("Run " + run.batchId()
                    + " has nothing to reprocess: staging keeps a run's text only if it failed or rejected rows."
                    + " To read the source again: " + definition.command(folder, "run --force " + run.pipeline()));
        }
        return stages;
    }

    public static String spell(@Nullable String environment) {
        return environment == null ? "without an environment" : "with --env " + environment;
    }
}
