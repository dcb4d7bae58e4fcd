package io.lading.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.lading.common.control.Lists;
import io.lading.common.control.Nodes;
import io.lading.common.control.Overview;
import io.lading.common.control.Paging;
import io.lading.common.control.RunRow;
import io.lading.common.control.RunStatus;
import io.lading.server.http.Route;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The deployment as a whole: last night, its processes, its alerts and its audit trail. */
record ClusterRoutes(Backend backend) {
    private static final int MOST_NAMED = 50;

    /**
     * What has happened within a span. Its lists stop at 50.
     *
     * @param failures failed runs that no later run has followed, however old
     * @param otherFailures those within the span that one has followed
     */
    record Glance(
            Instant now,
            List<Overview.Total> totals,
            List<RunRow> failures,
            List<RunRow> otherFailures,
            List<RunRow> unended,
            List<Overview.Problem> problems,
            List<Lists.AlertRow> alerts,
            long workers) {}

    /** A coordinator has no slots. It serves the cluster, or else one run in a process of its own. */
    record Member(String name, int slots, boolean ofCluster, List<Lists.AttemptRow> running) {}

    List<Route> routes() {
        return List.of(
                Route.get("/overview", "Last night at a glance")
                        .query("since", "As in 24h, the default, or 7d.")
                        .one(Glance.class, request -> glance(request.since("24h"))),
                Route.get("/workers", "The workers and coordinators that are alive")
                        .paged(Member.class, request -> request.paging().of(members())),
                Route.get("/alerts", "Alerts, newest first")
                        .query("pipeline", "Only this one's.")
                        .paged(Lists.AlertRow.class, request -> backend.store()
                                .lists()
                                .alerts(request.textOrNull("pipeline"), request.paging())),
                Route.get("/audit", "The audit trail, newest first")
                        .paged(
                                Lists.AuditRow.class,
                                request -> backend.store().lists().audit(request.paging())));
    }

    private Glance glance(Duration span) {
        Overview overview = backend.store().overview();
        Lists lists = backend.store().lists();
        Paging some = Paging.first(MOST_NAMED);
        Instant now = overview.now();
        Instant since = now.minus(span);
        List<RunRow> failures = overview.standingFailures();
        return new Glance(
                now,
                overview.totals(since),
                some.of(failures).items(),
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
