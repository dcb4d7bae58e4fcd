package io.lading.server.api;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.control.Applied;
import io.lading.common.control.Paging;
import io.lading.common.control.Run;
import io.lading.common.dag.Definition;
import io.lading.common.database.Database;
import io.lading.common.definition.Load;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Secrets;
import io.lading.engine.api.Delivery;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import io.lading.server.query.LedgerFacts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that come in, and those that go out. */
record DeliveryRoutes(Backend backend) {

    /** A {@link Delivery}, with its pipeline. */
    record DeliveryView(
            String pipeline,
            String load,
            String file,
            Delivery.State state,
            @Nullable Long bytes,
            @Nullable Long batchId,
            @Nullable Instant acceptedAt,
            String note) {
        static DeliveryView of(Applied applied, Delivery file) {
            return new DeliveryView(
                    applied.name(),
                    file.load(),
                    file.file(),
                    file.state(),
                    file.bytes(),
                    file.batchId(),
                    file.acceptedAt(),
                    file.note());
        }
    }

    List<Route> routes() {
        return List.of(
                filtered("/deliveries", "The loads' files: those that are not accepted, then the newest")
                        .query("pipeline", "Only this one's.")
                        .paged(DeliveryView.class, request -> deliveries(backend.pipelines(request), request)),
                filtered("/pipelines/{pipeline}/deliveries", "Its files: those that are not accepted, then the newest")
                        .paged(DeliveryView.class, request -> deliveries(List.of(backend.pipeline(request)), request)),
                Route.get("/exports", "The files that exports have delivered, newest first")
                        .query("run", "Only this run's.")
                        .paged(LedgerFacts.Export.class, this::exports));
    }

    private static Route.Draft filtered(String path, String summary) {
        return Route.get(path, summary)
                .query("state", "Only those in this state.")
                .query("file", "Only those with this in their path.");
    }

    private Paging.Page<DeliveryView> deliveries(List<Applied> pipelines, Request request) {
        Optional<Delivery.State> state =
                request.text("state").map(name -> Request.constant(Delivery.State.class, name));
        String words = request.text("file").orElse("").toLowerCase(Locale.ROOT);
        return request.paging()
                .of(pipelines.stream()
                        .flatMap(applied -> applied.pipeline().loads().stream()
                                .filter(load -> load.options().enabled()
                                        && load.source().isReplayable())
                                .flatMap(load -> deliveries(applied, load).map(file -> DeliveryView.of(applied, file))))
                        // No filter hides that a load's files are not known.
                        .filter(file -> file.state() == Delivery.State.UNREADABLE
                                || (state.map(file.state()::equals).orElse(true)
                                        && file.file().toLowerCase(Locale.ROOT).contains(words)))
                        .sorted(Comparator.comparing((DeliveryView file) -> file.state() == Delivery.State.UNREADABLE
                                        || file.state() == Delivery.State.LATE)
                                .thenComparing(file -> requireNonNullElse(file.acceptedAt(), Instant.MAX))
                                .reversed())
                        .toList());
    }

    /** Nothing is due while a pipeline is paused. */
    private Stream<Delivery> deliveries(Applied applied, Load load) {
        try {
            return backend.engine().deliveries(applied.definition(), applied.folder(), load, applied.now()).stream()
                    .filter(file -> file.state() != Delivery.State.LATE || applied.pause() == null);
        } catch (LadingException e) {
            return Stream.of(new Delivery(
                    load.name(),
                    load.source().label(),
                    Delivery.State.UNREADABLE,
                    null,
                    null,
                    null,
                    Secrets.redact(e.getMessage())));
        }
    }

    private Paging.Page<LedgerFacts.Export> exports(Request request) {
        Run run = request.text("run").map(backend::run).orElse(null);
        Paging paging = request.paging();
        Paging throughPage = Paging.first((int) Math.min(Integer.MAX_VALUE, paging.cursor() + paging.limit()));
        Stream<Database> databases = run == null
                ? backend.store().pipelines().applied().stream()
                        .flatMap(applied -> exportedFrom(applied.definition(), applied.folder()))
                : exportedFrom(backend.store().versions().get(run.versionHash()), run.projectFolder());
        return paging.of(databases
                .distinct()
                .flatMap(database -> new LedgerFacts(database).exports(run, throughPage).stream())
                .distinct()
                .sorted(Comparator.comparing(LedgerFacts.Export::deliveredAt).reversed())
                .toList());
    }

    private Stream<Database> exportedFrom(Definition definition, Path folder) {
        return definition.pipeline().steps().stream()
                .filter(step -> step.options().enabled() && step.action() instanceof SqlStep.Export)
                .map(step -> backend.connections().get(step.options().connection(), definition.resources(), folder));
    }
}
