package io.lading.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.Freshness;
import io.lading.common.control.Lists;
import io.lading.common.control.Nodes;
import io.lading.common.control.Overview;
import io.lading.common.control.Paging;
import io.lading.common.control.RunRow;
import io.lading.common.control.RunStatus;
import io.lading.common.definition.Load;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import io.lading.server.query.Blocked;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The deployment as a whole: last night, its processes, its alerts and its audit trail. */
record ClusterRoutes(Backend backend) {
    private static final int MOST_NAMED = 50;

    /**
     * What has happened within a span. Its lists stop at 50.
     *
     * @param failures failed runs that no later run has followed, however old
     * @param blocked by each of those
     * @param otherFailures those within the span that one has followed
     */
    record Glance(
            Instant now,
            List<Overview.Total> totals,
            List<RunRow> failures,
            List<Blocked> blocked,
            List<Stale> stale,
            List<RunRow> otherFailures,
            List<RunRow> unended,
            List<Overview.Problem> problems,
            List<Lists.AlertRow> alerts,
            long workers) {}

    /** The loads and steps of one pipeline that are past their fresh_within, and since when the first is. */
    record Stale(String pipeline, int count, List<String> steps, Instant since) {}

    /** The control store's clock. */
    record Pulse(Instant now) {}

    /** A row of alert_log, and how it has fared on each route. */
    record AlertView(
            String incident,
            Alert.Kind kind,
            String headline,
            String pipeline,
            @Nullable Long batchId,
            @Nullable String step,
            @Nullable String source,
            String message,
            String command,
            Instant raisedAt,
            int routes,
            int delivered,
            List<Lists.RouteRow> deliveries) {
        static AlertView of(Lists.AlertRow row, List<Lists.RouteRow> deliveries) {
            return new AlertView(
                    row.incident(),
                    row.kind(),
                    row.headline(),
                    row.pipeline(),
                    row.batchId(),
                    row.step(),
                    row.source(),
                    row.message(),
                    row.command(),
                    row.raisedAt(),
                    row.routes(),
                    row.delivered(),
                    deliveries);
        }
    }

    /** A coordinator has no slots. It serves the cluster, or else one run in a process of its own. */
    record Member(String name, int slots, boolean ofCluster, List<Lists.AttemptRow> running) {}

    List<Route> routes() {
        return List.of(
                Route.get("/overview", "Last night at a glance")
                        .query("since", "As in 24h, the default, or 7d.")
                        .one(Glance.class, request -> glance(request.since("24h"))),
                Route.get("/pulse", "Whether the control store answers")
                        .one(
                                Pulse.class,
                                request -> new Pulse(backend.store().overview().now())),
                Route.get("/workers", "The workers and coordinators that are alive")
                        .paged(Member.class, request -> request.paging().of(members())),
                Route.get("/alerts", "Alerts, newest first")
                        .query("pipeline", "Only this one's.")
                        .paged(AlertView.class, this::alerts),
                Route.get("/audit", "The audit trail, newest first")
                        .query("words", "Only the entries with these in their actor, action or subject.")
                        .paged(Lists.AuditRow.class, request -> backend.store()
                                .lists()
                                .audit(request.textOrNull("words"), request.paging())));
    }

    private Glance glance(Duration span) {
        Overview overview = backend.store().overview();
        Lists lists = backend.store().lists();
        Paging some = Paging.first(MOST_NAMED);
        Instant now = overview.now();
        Instant since = now.minus(span);
        List<RunRow> failures = overview.standingFailures();
        List<Applied> applied = backend.store().pipelines().applied();
        return new Glance(
                now,
                overview.totals(since),
                some.of(failures).items(),
                failures.stream()
                        .limit(MOST_NAMED)
                        .flatMap(run -> backend.store().runs().find(run.batchId()).stream())
                        .map(run -> Blocked.by(run, backend.store(), applied))
                        .toList(),
                applied.stream()
                        .flatMap(each -> stale(each).stream())
                        .limit(MOST_NAMED)
                        .toList(),
                lists.runs(null, Set.of(RunStatus.FAILED), some).items().stream()
                        .filter(run -> !failures.contains(run)
                                && requireNonNull(run.completedAt()).isAfter(since))
                        .toList(),
                lists.runs(
                                null,
                                Set.of(RunStatus.QUEUED, RunStatus.RUNNING, RunStatus.REPROCESSING, RunStatus.STOPPING),
                                some)
                        .items(),
                some.of(overview.problems()).items(),
                lists.alerts(null, some).items().stream()
                        .filter(alert -> alert.raisedAt().isAfter(since))
                        .toList(),
                backend.store().nodes().alive().stream()
                        .filter(member -> !member.isCoordinator())
                        .count());
    }

    private Optional<Stale> stale(Applied applied) {
        List<Freshness> stale = Freshness.ofWatched(backend.store(), applied).stream()
                .filter(each -> each.isStale(applied.now()))
                .toList();
        return stale.stream()
                .map(each -> requireNonNull(each.staleAt()))
                .min(Comparator.naturalOrder())
                .map(since -> new Stale(
                        applied.name(),
                        stale.size(),
                        stale.stream()
                                .limit(MOST_NAMED)
                                .map(each -> each.load()
                                        .map(Load::name)
                                        .orElse(each.node().name()))
                                .toList(),
                        since));
    }

    private Paging.Page<AlertView> alerts(Request request) {
        Lists lists = backend.store().lists();
        Paging.Page<Lists.AlertRow> page = lists.alerts(request.textOrNull("pipeline"), request.paging());
        Map<String, List<Lists.RouteRow>> routes = lists.routesOf(page.items());
        return page.map(row -> AlertView.of(row, routes.getOrDefault(row.incident(), List.of())));
    }

    private List<Member> members() {
        Map<String, List<Lists.AttemptRow>> running =
                backend.store().lists().runningAttempts().stream().collect(groupingBy(Lists.AttemptRow::worker));
        return backend.store().nodes().alive().stream()
                .sorted(Comparator.comparing(Nodes.Member::isCoordinator).thenComparing(Nodes.Member::name))
                .map(member -> new Member(
                        member.name(),
                        member.slots(),
                        member.holder().isCluster(),
                        running.getOrDefault(member.name(), List.of())))
                .toList();
    }
}
