package io.lading.coordinator.schedule;

import static java.util.Objects.requireNonNull;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Change;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Holder;
import io.lading.common.control.Nodes;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Schedule;
import io.lading.common.control.StepStatus;
import io.lading.common.dag.Definition;
import io.lading.common.database.Slices;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the control store, has the {@link Planner} decide, and commits. Only {@link #forgetMembers} and {@link #hasRuns} are for other threads. */
public final class Scheduler {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final long UNKNOWN = -1;
    private static final int LONG_QUEUE_PER_SLOT = 6;

    private final ControlStore store;
    private final Holder holder;
    private final Consumer<List<AttemptKey>> announce;
    private final Runnable onRunEnd;
    private final Counter retries;
    private final Timer dispatchDelay;
    private final Breakers breakers = new Breakers();
    private final AtomicBoolean membersAreStale = new AtomicBoolean(true);

    /** By their ids, oldest first. */
    private volatile Map<Long, RunState> runs = Map.of();

    private List<Nodes.Member> members = List.of();
    private int stepsOfLeavers;
    private long epoch = UNKNOWN;

    public Scheduler(
            ControlStore store,
            Holder holder,
            MeterRegistry meters,
            Consumer<List<AttemptKey>> announce,
            Runnable onRunEnd) {
        this.onRunEnd = onRunEnd;
        this.retries = meters.counter("lading.retries");
        this.dispatchDelay = Timer.builder("lading.dispatch.delay")
                .serviceLevelObjectives(Stream.of(10, 50, 250, 1000, 5000, 30_000)
                        .map(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
        this.store = store;
        this.holder = holder;
        this.announce = announce;
    }

    /** Whether any holder had a run that had not ended, as of the last round. */
    public boolean hasRuns() {
        return !runs.isEmpty();
    }

    /** Whether the workers have steps enough for a while. */
    public boolean hasLongQueue() {
        int slots = Nodes.Member.slotsOf(holder, members);
        return slots > 0
                && runs.values().stream()
                                .filter(state -> state.run().holder().equals(holder))
                                .mapToInt(state -> state.inFlight().size())
                                .sum()
                        >= LONG_QUEUE_PER_SLOT * slots;
    }

    public void forgetMembers() {
        membersAreStale.set(true);
    }

    /** One round. True if another should follow at once. */
    public boolean advance() {
        Schedule schedule = store.schedule();
        Schedule.News news = schedule.news();
        if (news.epoch() != epoch) {
            reload(schedule);
        }
        // Read after the runs: a run's holder joins before it submits.
        if (hasRuns() && membersAreStale.getAndSet(false)) {
            members = store.nodes().alive();
            stepsOfLeavers = store.nodes().stepsOfLeavers(holder);
        }
        // Planning changes the copies held here, which are right only once all of it has committed.
        epoch = UNKNOWN;
        List<Change> changes = new Planner(holder, members, breakers, news).plan(runs.values(), stepsOfLeavers);
        Map<AttemptKey, Duration> delays =
                news.finished().stream().collect(Collectors.toMap(Schedule.Finished::key, Schedule.Finished::delay));
        long current = news.epoch();
        for (List<Change> some : Slices.of(changes, Schedule.MOST_CHANGES)) {
            OptionalLong next = schedule.commit(current, some);
            if (next.isEmpty()) {
                return true;
            }
            current = next.getAsLong();
            announceReleased(some);
            some.forEach(change -> tell(change, delays));
        }
        boolean runsChanged = !changes.stream().allMatch(Change::isOfStep);
        epoch = runsChanged ? UNKNOWN : current;
        return runsChanged;
    }

    /** For a process that holds its own run and is told to stop. */
    public void failOwnRuns() {
        Schedule schedule = store.schedule();
        for (boolean done = false; !done; ) {
            long current = schedule.news().epoch();
            List<Change> ends = schedule.unendedRuns().stream()
                    .filter(run -> run.holder().equals(holder) && run.status() != RunStatus.STOPPING)
                    .<Change>map(run -> new Change.EndRun(run.batchId(), RunStatus.FAILED, "The run was interrupted."))
                    .toList();
            done = ends.isEmpty() || schedule.commit(current, ends).isPresent();
        }
    }

    private void reload(Schedule schedule) {
        Map<Long, RunState> loaded = new LinkedHashMap<>();
        for (Run run : schedule.foremostRuns()) {
            Definition definition = store.versions().get(run.versionHash());
            RunState known = runs.get(run.batchId());
            RunOrder order = known != null && known.run().versionHash().equals(run.versionHash())
                    ? known.order()
                    : new RunOrder(definition.dag(), schedule.pastDurations(run));
            loaded.put(
                    run.batchId(),
                    new RunState(
                            run,
                            definition,
                            order,
                            run.status().isActive() ? schedule.steps(run.batchId()) : List.of()));
        }
        runs = loaded;
        forgetMembers();
    }

    /** An event costs more than an empty step, so brief steps share them. The others go singly, to spread over the workers. */
    private void announceReleased(List<Change> changes) {
        List<AttemptKey> brief = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.SetStep set
                    && set.after().attempt() > set.before().attempt()) {
                AttemptKey key = new AttemptKey(
                        set.batchId(), set.after().name(), set.after().attempt());
                if (requireNonNull(runs.get(key.batchId())).order().sharesEvent(key.step())) {
                    brief.add(key);
                } else {
                    announce.accept(List.of(key));
                }
            }
        }
        long workers = members.stream()
                .filter(member -> member.holder().equals(holder) && !member.isCoordinator())
                .count();
        Slices.of(brief, (int) Math.max(1, brief.size() / Math.max(1, workers))).forEach(announce);
    }

    private void tell(Change change, Map<AttemptKey, Duration> delays) {
        if (change instanceof Change.SetStep set && set.before().status().isInFlight()) {
            AttemptKey heard = new AttemptKey(
                    set.batchId(), set.before().name(), set.before().attempt());
            Optional.ofNullable(delays.get(heard)).ifPresent(dispatchDelay::record);
            retries.increment(set.after().status() == StepStatus.PENDING ? 1 : 0);
        } else if (change instanceof Change.StartRun start) {
            LOG.atInfo().addKeyValue("run", start.batchId()).log("Run {} started", start.batchId());
        } else if (change instanceof Change.EndRun end) {
            LOG.atInfo().addKeyValue("run", end.batchId()).log("Run {} ended: {}", end.batchId(), end.status());
            onRunEnd.run();
        }
    }
}
