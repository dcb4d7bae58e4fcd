package io.lading.server.api;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.HttpStatus;
import io.lading.common.control.Applied;
import io.lading.common.control.Holder;
import io.lading.common.control.Proofs;
import io.lading.common.control.Run;
import io.lading.common.control.RunRow;
import io.lading.common.dag.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.Repair;
import io.lading.common.error.UsageException;
import io.lading.common.listing.Listing;
import io.lading.common.text.Json;
import io.lading.engine.api.DeliveryStatement;
import io.lading.engine.api.DryRun;
import io.lading.engine.api.Verification;
import io.lading.server.http.Refusal;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import io.lading.server.operate.NewRun;
import io.lading.server.operate.StaleSteps;
import io.lading.server.operate.Undoing;
import io.lading.server.operate.Verifying;
import io.lading.server.query.Statements;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Previewing a run, proving tables, and undoing runs. Whatever reads a source or shows rows is for operators. */
record ProofRoutes(Backend backend) {

    record Rehearsing(
            @Nullable String from,
            @Nullable String to,
            @Nullable Map<String, String> params,
            @Nullable List<String> only,
            @Nullable Boolean force) {}

    record Verify(@Nullable List<String> only, @Nullable Boolean mend) {}

    /**
     * @param mends the runs that have been started to correct the differences
     * @param runAgain the SQL steps that read the tables which those correct
     */
    record Verified(List<Verification> loads, List<Long> mends, List<String> runAgain) {}

    /** @param verifyEverySeconds null if only a person verifies it */
    record ProofView(
            String load,
            @Nullable String set,
            String table,
            @Nullable Long verifyEverySeconds,
            @Nullable Instant verifiedAt,
            @Nullable Instant provenAt,
            @Nullable String summary) {}

    record UndoChoice(@Nullable List<String> only, @Nullable String file) {}

    record Undo(
            String reason,
            @Nullable List<String> only,
            @Nullable String file) {}

    List<Route> routes() {
        return List.of(
                Route.post("/pipelines/{pipeline}/dry-run", "What a run would do now; it changes nothing")
                        .taking(Rehearsing.class, DryRun.class, this::rehearse),
                Route.post(
                                "/pipelines/{pipeline}/verify",
                                "Compare its targets with their sources, and with 'mend' start the runs that correct them")
                        .taking(Verify.class, Verified.class, this::verify),
                Route.get("/pipelines/{pipeline}/proofs", "When each of its tables was last verified, and last proven")
                        .paged(ProofView.class, request -> request.paging().of(proofs(backend.pipeline(request)))),
                Route.get(
                                "/pipelines/{pipeline}/statements",
                                "What became of a delivery's rows and totals, oldest first")
                        .requiredQuery("file", "Its path, the end of it, or its hash.")
                        .paged(DeliveryStatement.class, request -> request.paging()
                                .of(statements(request))),
                Route.post("/runs/{run}/undo-plan", "What undoing a run would do; it changes nothing")
                        .taking(UndoChoice.class, Undoing.Outlook.class, (request, body) -> undoing(
                                        request, body.only(), body.file())
                                .outlook()),
                Route.post("/runs/{run}/undo", "Start the run that undoes a run")
                        .requiredHeader(
                                RunActionRoutes.KEY,
                                "Any text. With a key that the pipeline has had, the answer is that key's run.")
                        .taking(Undo.class, RunRow.class, this::undo));
    }

    private DryRun rehearse(Request request, Rehearsing body) {
        Applied applied = backend.pipeline(request);
        Definition known = applied.definition().requireReadable();
        Definition listed = new Listing(
                        name -> backend.connections().get(name, known.resources(), applied.folder()), applied.now())
                .of(known, known.bundle());
        return new NewRun(
                        body.from(),
                        body.to(),
                        requireNonNullElse(body.params(), Map.of()),
                        orNone(body.only()),
                        Boolean.TRUE.equals(body.force()))
                .rehearse(
                        listed,
                        applied.folder(),
                        backend.engine(),
                        backend.ledgers(),
                        backend.store().runs().nextBatchId(),
                        backend.clock());
    }

    private Verified verify(Request request, Verify body) {
        Applied applied = backend.pipeline(request);
        Verifying verifying = new Verifying(
                backend.store(), backend.ledgers(), backend.engine(), applied.definition(), applied.folder());
        List<Verification> found = Verifying.loadsNamed(applied.definition(), orNone(body.only()), false).stream()
                .map(verifying::verify)
                .toList();
        List<Long> mends = !Boolean.TRUE.equals(body.mend())
                ? List.of()
                : verifying.mends(found, request.caller().name()).stream()
                        .map(mend -> backend.store()
                                .runs()
                                .submit(mend.apply(Holder.CLUSTER))
                                .batchId())
                        .toList();
        backend.wake();
        return new Verified(
                found,
                mends,
                mends.isEmpty()
                        ? List.of()
                        : StaleSteps.after(
                                applied.definition(),
                                found.stream()
                                        .filter(each -> !each.toMend().isEmpty())
                                        .map(Verification::load)
                                        .toList(),
                                backend.store().pipelines().applied()));
    }

    private List<ProofView> proofs(Applied applied) {
        Map<String, Proofs.Proof> proofs = backend.store().proofs().of(applied.name());
        return applied.pipeline().loads().stream()
                .filter(Load::hasTarget)
                .map(load -> {
                    Proofs.Proof proof = proofs.getOrDefault(load.name(), Proofs.Proof.NONE);
                    return new ProofView(
                            load.name(),
                            load.set().orElse(null),
                            load.target().table().toString(),
                            Optional.ofNullable(load.safeguards().verifyEvery())
                                    .map(Duration::toSeconds)
                                    .orElse(null),
                            proof.verifiedAt(),
                            proof.provenAt(),
                            proof.summary());
                })
                .toList();
    }

    private List<DeliveryStatement> statements(Request request) {
        Applied applied = backend.pipeline(request);
        return new Statements(backend.ledgers(), applied.folder())
                        .of(
                                List.of(applied.definition()),
                                request.text("file")
                                        .orElseThrow(() -> new UsageException("The parameter 'file' is needed.")))
                        .stream()
                        .filter(statement ->
                                applied.pipeline().load(statement.load()).isPresent())
                        .toList();
    }

    private RunRow undo(Request request, Undo body) {
        Run run = backend.run(request);
        String actor = request.caller().name();
        String triggerKey = Repair.TRIGGER + RunActionRoutes.triggerKey(request);
        return RunActionRoutes.answer(
                backend,
                request,
                backend.store()
                        .runs()
                        .submitOnce(
                                run.pipeline(),
                                triggerKey,
                                backend.store().id() + run.uuid() + Json.write(body),
                                () -> {
                                    Undoing undoing = undoing(request, body.only(), body.file());
                                    if (!undoing.outlook().possible()) {
                                        throw new Refusal(HttpStatus.CONFLICT, undoing.whyNot());
                                    }
                                    return undoing.request(triggerKey, actor, Holder.CLUSTER);
                                },
                                Undoing.audit(
                                        run, orNone(body.only()), body.file(), actor, Reason.required(body.reason()))));
    }

    private Undoing undoing(Request request, @Nullable List<String> only, @Nullable String file) {
        try {
            return new Undoing(
                    backend.store(), backend.ledgers(), backend.engine(), backend.run(request), orNone(only), file);
        } catch (UsageException e) {
            throw new Refusal(HttpStatus.CONFLICT, e.getMessage());
        }
    }

    private static List<String> orNone(@Nullable List<String> names) {
        return requireNonNullElse(names, List.of());
    }
}
