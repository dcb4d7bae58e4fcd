package io.lading.coordinator.schedule;

import static java.util.stream.Collectors.joining;

import io.lading.common.control.Change;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Schedule;
import io.lading.common.control.StepState;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.DatabaseSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides one round's changes. It goes by the state alone, never by what happened last, so whatever first part of its
 * changes is committed, the next round carries on from there.
 */
final class Planner {
    private static final int LONGEST_RUN_ERROR = 4000;

    private final Holder holder;
    private final List<Nodes.Member> members;
    private final Breakers breakers;
    private final Schedule.News news;
    private final List<Change> changes = new ArrayList<>();

    /** Each run's most urgent step that has not been looked at. Of equal priority, the run that has the least goes first. */
    private final Queue<Candidate> candidates = new PriorityQueue<>(
            Comparator.<Candidate>comparingInt(each -> each.node().options().priority())
                    .reversed()
                    .thenComparingInt(each -> each.state().inFlight().size())
                    .thenComparingInt(each -> each.state().begun())
                    .thenComparingLong(each -> -each.state().order().remainingPath(each.node()))
                    .thenComparingLong(each -> each.state().run().batchId()));

    private record Candidate(RunState state, Node node) {}

    Planner(Holder holder, List<Nodes.Member> members, Breakers breakers, Schedule.News news) {
        this.holder = holder;
        this.members = members;
        this.breakers = breakers;
        this.news = news;
    }

    /** @param runs oldest first */
    List<Change> plan(Collection<RunState> runs, int stepsOfLeavers) {
        Map<String, List<RunState>> byPipeline = runs.stream()
                .collect(Collectors.groupingBy(
                        state -> state.run().pipeline(), LinkedHashMap::new, Collectors.toList()));
        byPipeline.values().forEach(this::planQueue);
        Capacity capacity = new Capacity(
                Nodes.Member.slotsOf(holder, members),
                stepsOfLeavers,
                news.finished().stream()
                        .filter(finished -> RunOrder.isBrief(finished.took()))
                        .count());
        for (RunState state : runs) {
            if (isOwn(state.run()) && state.isScheduled()) {
                planSteps(state);
            }
            if (!isOrphan(state.run())) {
                capacity.countInFlight(state, isOwn(state.run()));
            }
        }
        // No brief step overtakes a more urgent one that waits for a slot.
        while (!candidates.isEmpty()
                && capacity.hasSlotFor(
                        candidates.element().state(), candidates.element().node())) {
            release(candidates.remove(), capacity);
        }
        return changes;
    }

    private void release(Candidate next, Capacity capacity) {
        RunState state = next.state();
        StepState step = state.step(next.node().name());
        Instant notBefore = step.notBefore();
        if ((notBefore == null || !notBefore.isAfter(news.now()))
                && breakers.allows(databasesOf(next.node()))
                && capacity.take(state, next.node())) {
            changes.add(state.set(step.released()));
        }
        offerNext(state, next.node());
    }

    private void offerNext(RunState state, @Nullable Node after) {
        Optional.ofNullable(state.nextReady(after)).ifPresent(node -> candidates.add(new Candidate(state, node)));
    }

    private void planQueue(List<RunState> states) {
        List<Run> queue = states.stream().map(RunState::run).toList();
        boolean waitedFor = queue.stream().anyMatch(this::isOwn);
        for (Run run : queue) {
            if (isOrphan(run) && holder.isCluster()) {
                changes.add(new Change.AdoptRun(run.batchId()));
            } else if (isOrphan(run) && waitedFor && run.status() != RunStatus.STOPPING) {
                changes.add(new Change.EndRun(
                        run.batchId(), RunStatus.FAILED, "Its process died, and another run took its place."));
            }
        }
        if (isOwn(queue.get(0))
                && states.get(0).definition().isReadable()
                && !queue.get(0).unlisted()
                && queue.stream().allMatch(run -> run.status() == RunStatus.QUEUED)) {
            changes.add(new Change.StartRun(queue.get(0).batchId()));
        }
    }

    private void planSteps(RunState state) {
        Dag dag = state.definition().dag();
        if (state.takeFresh()) {
            dag.nodes().forEach(node -> matchRow(state, node));
            List.copyOf(state.steps()).forEach(step -> dropIfGone(state, step));
        }
        news.finished().stream()
                .filter(finished -> finished.key().batchId() == state.run().batchId())
                .forEach(finished -> hear(state, finished));
        for (Node node = state.nextToJudge(); node != null; node = state.nextToJudge()) {
            if (state.step(node.name()).status() == StepStatus.PENDING) {
                planPending(state, node);
            }
        }
        offerNext(state, null);
        if (state.hasEnded()) {
            changes.add(end(state));
        }
    }

    private void dropIfGone(RunState state, StepState step) {
        if (step.status() == StepStatus.PENDING
                && state.definition().dag().node(step.name()).isEmpty()) {
            changes.add(state.set(step.ended(StepStatus.SKIPPED, "It is no longer in the pipeline.")));
        }
    }

    /** A resume may bring another definition than the one that the rows were made for. */
    private void matchRow(RunState state, Node node) {
        String parents = String.join(", ", state.definition().dag().parents(node.name()));
        StepState step = state.find(node.name());
        if (step == null) {
            changes.add(state.add(StepState.pending(node.name(), parents), node));
        } else if (step.status() == StepStatus.PENDING && !step.dependsOn().equals(parents)) {
            changes.add(state.set(step.dependingOn(parents)));
        }
    }

    private void hear(RunState state, Schedule.Finished finished) {
        StepState step = state.find(finished.key().step());
        if (step == null
                || !step.status().isInFlight()
                || step.attempt() != finished.key().attempt()) {
            return;
        }
        state.order().noteEnded(step.name(), finished.took());
        Optional<Node> node = state.definition().dag().node(step.name());
        node.ifPresent(known -> breakers.record(databasesOf(known), finished.outcome()));
        changes.add(state.set(node.map(known -> Retries.after(step, known, finished, news.now()))
                .orElseGet(() -> step.waitingToRetry(0, 0, news.now(), null))));
        dropIfGone(state, state.step(step.name()));
    }

    private void planPending(RunState state, Node node) {
        StepState step = state.step(node.name());
        Set<String> only = state.run().only();
        Readiness readiness = !only.isEmpty() && !only.contains(node.name())
                ? new Readiness.Never(
                        StepStatus.SKIPPED,
                        state.definition().bundle().mends()
                                ? "It is no part of the mend."
                                : "It is left out by --only.")
                : Readiness.of(
                        node,
                        state.definition().dag().parents(node.name()).stream()
                                .map(state::step)
                                .toList());
        if (readiness instanceof Readiness.Never never) {
            changes.add(state.set(step.ended(never.status(), never.reason())));
        } else if (readiness instanceof Readiness.Ready) {
            state.markReady(node);
        }
    }

    /** A source that is down holds back only the steps that read it. */
    private static String databasesOf(Node node) {
        return node.options().connection()
                + (node.work() instanceof Node.LoadPart part
                                && part.part() == Node.Part.STAGE
                                && part.load().source() instanceof DatabaseSource source
                        ? " and " + source.connection()
                        : "");
    }

    private static Change end(RunState state) {
        String error = state.steps().stream()
                .filter(step -> step.status() == StepStatus.FAILED)
                .map(step -> step.name() + ": " + step.message())
                .sorted()
                .collect(joining("\n"));
        return error.isEmpty()
                ? new Change.EndRun(state.run().batchId(), RunStatus.COMPLETED, null)
                : new Change.EndRun(
                        state.run().batchId(),
                        RunStatus.FAILED,
                        error.substring(0, Math.min(error.length(), LONGEST_RUN_ERROR)));
    }

    private boolean isOwn(Run run) {
        return run.holder().equals(holder);
    }

    private boolean isOrphan(Run run) {
        return !isOwn(run)
                && members.stream().noneMatch(member -> member.holder().equals(run.holder()));
    }
}
