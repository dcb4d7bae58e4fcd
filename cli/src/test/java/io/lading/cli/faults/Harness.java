package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Call;
import io.lading.common.concurrent.Background;
import io.lading.common.event.Broker;
import io.lading.engine.support.Io;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.awaitility.core.ConditionTimeoutException;

/** Runs seeds on one cluster, and checks each from outside against a run without faults. */
final class Harness implements AutoCloseable {
    private final Cluster cluster;
    private final Figures figures;
    private final ExecutorService strikers = Executors.newCachedThreadPool(Background.threads("fault"));
    private final List<Map<Member.Role, Integer>> usualCommits = new ArrayList<>();
    private final List<String> cleanTargets;
    private final List<String> cleanAccounts;
    private final int undoCommits;
    private List<String> afterFirstDay;
    private int scenarios;

    Harness(Cluster cluster, Figures figures) {
        this.cluster = cluster;
        this.figures = figures;
        try {
            cluster.crm.serve(Scenario::answer);
            Scenario clean = newScenario();
            Set<String> events = new HashSet<>();
            for (int day = 1; day <= Scenario.DAYS; day++) {
                Round round = new Round(clean, day, 0, Map.of(), events);
                cluster.commits.reset();
                round.trigger(String.valueOf(day));
                round.awaitEnd();
                usualCommits.add(cluster.commits.reset());
                clean.makeStepsBrief();
                afterFirstDay = day == 1 ? clean.loadedTargets() : afterFirstDay;
            }
            assertThat(check(clean, events.size(), 0)).isEmpty();
            assertThat(fencedCommits(clean)).isEmpty();
            assertThat(cluster.topics().read(Broker.STEP_READY, 100))
                    .as("a shared event")
                    .anyMatch(event -> StringUtils.countMatches(event, "brief") > 1);
            System.out.println("Commits in a run without faults, by day: " + usualCommits);
            this.cleanTargets = clean.targets();
            this.cleanAccounts = clean.accounts();
            assertThat(cleanTargets).contains("tally|92|75");
            assertThat(undoLastRun(clean)).isEmpty();
            this.undoCommits = cluster.commits.reset().get(Member.Role.WORKER);
        } catch (RuntimeException | AssertionError e) {
            close();
            throw e;
        }
    }

    /** Returns the promises that were broken. */
    List<String> run(int seed) {
        return run(seed, Fault.plan(seed, cluster.engine()));
    }

    List<String> run(int seed, List<List<Fault>> plan) {
        Scenario scenario = newScenario();
        SplittableRandom random = new SplittableRandom(~seed);
        Set<String> events = ConcurrentHashMap.newKeySet();
        List<String> broken = new ArrayList<>();
        for (int day = 1; day <= Scenario.DAYS && broken.isEmpty(); day++) {
            broken.addAll(
                    play(new Round(scenario, day, seed, usualCommits.get(day - 1), events), plan.get(day - 1), random));
            scenario.makeStepsBrief();
        }
        if (broken.isEmpty()) {
            broken.addAll(check(scenario, events.size(), events.size() - Scenario.DAYS));
            differences("targets", scenario.targets(), cleanTargets).ifPresent(broken::add);
            // A cancelled run and its replacement share a day's rows between them.
            if (events.size() == Scenario.DAYS) {
                differences("accounts and faults", scenario.accounts(), cleanAccounts)
                        .ifPresent(broken::add);
                broken.addAll(undoWithAKill(scenario, seed, random));
            }
        }
        // Also after a run that failed, since such a commit may be why.
        fencedCommits(scenario).ifPresent(broken::add);
        cluster.members.stream().filter(Member::hasDiedByItself).forEach(member -> {
            broken.add("a process died by itself: "
                    + StringUtils.right(member.process().err(), 1000));
            member.kill();
        });
        figures.seed(broken.isEmpty());
        System.out.println(
                "Seed " + seed + " as " + scenario.name() + " " + plan + ": " + (broken.isEmpty() ? "held" : broken));
        return broken;
    }

    @Override
    public void close() {
        strikers.shutdownNow();
        cluster.close();
    }

    /** The seed chooses the commit, so that many seeds go through them all. */
    private List<String> undoWithAKill(Scenario scenario, int seed, SplittableRandom random) {
        cluster.awaitReady();
        cluster.commits.reset();
        Future<Optional<Instant>> kill = strikers.submit(ProcessFaults.killAtCommit(
                new Round(scenario, Scenario.DAYS, seed, Map.of(), Set.of()),
                Member.Role.WORKER,
                seed * 7 % undoCommits,
                random));
        List<String> broken = new ArrayList<>(undoLastRun(scenario));
        cluster.commits.reset();
        Io.get(kill::get).ifPresent(struck -> figures.undoKilled());
        return broken;
    }

    private List<String> undoLastRun(Scenario scenario) {
        String last = cluster.ask(
                        scenario.named("SELECT MAX(batch_id) FROM etl.batch_control WHERE pipeline_name = 'NAME'"))
                .get(0);
        Call undo = cluster.project.lading("undo", last, "--reason", "a bad night", "--yes");
        return undo.status() != 0
                ? List.of("the undo failed: " + undo.err())
                : differences("undone targets", scenario.loadedTargets(), afterFirstDay).stream()
                        .toList();
    }

    private Scenario newScenario() {
        Scenario scenario = new Scenario(cluster, "s%04d".formatted(scenarios++));
        scenario.setUp();
        return scenario;
    }

    private List<String> play(Round round, List<Fault> faults, SplittableRandom random) {
        List<String> broken = new ArrayList<>();
        cluster.commits.reset();
        Map<Fault, Future<Optional<Instant>>> strikes = new EnumMap<>(Fault.class);
        faults.forEach(fault -> strikes.put(fault, strikers.submit(fault.arm(round, random.split()))));
        round.trigger(String.valueOf(round.day));
        try {
            round.awaitEnd();
        } catch (ConditionTimeoutException e) {
            broken.add("the run did not end by itself: " + round.runs()
                    + round.attempts("step_name, attempt, outcome, worker, message", "outcome <> 'COMPLETED'"));
        }
        Instant ended = Instant.now();
        round.end();
        cluster.commits.reset();
        Map<Fault, Instant> struck = new EnumMap<>(Fault.class);
        strikes.forEach((fault, strike) -> {
            try {
                strike.get().ifPresent(time -> struck.put(fault, time));
            } catch (ExecutionException | InterruptedException e) {
                broken.add(fault + ": " + e.getCause());
            }
        });
        cluster.members.forEach(member -> member.proxy().cutHung());
        if (broken.isEmpty() && faults.contains(Fault.CONTROL_STORE_RESTORED)) {
            // It may have taken the run back.
            round.awaitEnd();
            ended = Instant.now();
        }
        for (Fault fault : faults) {
            figures.fault(fault, struck.get(fault), ended);
        }
        round.runs().stream()
                .filter(run -> run.endsWith("FAILED"))
                .forEach(run -> broken.add("a run failed: "
                        + cluster.ask("SELECT error_message FROM etl.batch_control WHERE batch_id = "
                                + run.split("\\|")[0])));
        return broken;
    }

    private List<String> check(Scenario scenario, int triggers, int cancelled) {
        Map<String, List<String>> offences = new LinkedHashMap<>();
        List<String> runs = cluster.ask(scenario.named(
                "SELECT batch_status FROM etl.batch_control WHERE pipeline_name = 'NAME' ORDER BY batch_status"));
        List<String> expected = Stream.concat(
                        Collections.nCopies(cancelled, "CANCELLED").stream(),
                        Collections.nCopies(triggers - cancelled, "COMPLETED").stream())
                .toList();
        offences.put("not one completed run for each trigger", runs.equals(expected) ? List.of() : runs);
        offences.put(
                "news that would start another run",
                cluster.ask(scenario.named(
                        "SELECT description FROM etl.trigger_log WHERE pipeline_name = 'NAME' AND batch_id IS NULL")));
        offences.put("accounts that do not balance", cluster.warehouse.rows(scenario.named("""
                SELECT load_name, phase FROM etl.load_checkpoints
                WHERE load_name LIKE '%NAME' AND (phase = 'OPEN' OR (phase = 'DONE'
                  AND rows_staged <> rows_rejected + rows_superseded + rows_inserted + rows_updated + rows_unchanged))""")));
        offences.put("steps that began before their parents ended", cluster.ask(scenario.named("""
                SELECT child.step_name, parent.step_name FROM etl.step_control child
                JOIN etl.step_control parent ON parent.batch_id = child.batch_id AND child.depends_on LIKE CONCAT('%', parent.step_name, '%')
                WHERE child.batch_id IN (SELECT batch_id FROM etl.batch_control WHERE pipeline_name = 'NAME') AND child.started_at IS NOT NULL
                  AND (parent.step_status NOT IN ('COMPLETED', 'SKIPPED') OR child.started_at < parent.completed_at)""")));
        offences.put("retries used up by a fault that was not the step's", cluster.ask(scenario.named("""
        SELECT step_name, message FROM etl.step_attempts
        WHERE step_name LIKE '%NAME' AND outcome IN ('FAILED', 'REFUSED', 'TRANSIENT', 'TIMED_OUT')
                  AND message NOT LIKE '%refusal%' AND message NOT LIKE '%deadlock%'
                  AND message NOT LIKE '%has taken over%' AND message NOT LIKE '%passed its timeout%'""")));
        return offences.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty())
                .map(each -> each.getKey() + ": " + each.getValue())
                .toList();
    }

    private Optional<String> fencedCommits(Scenario scenario) {
        return Optional.of(Witness.fencedCommits(cluster.warehouse, scenario))
                .filter(commits -> !commits.isEmpty())
                .map(commits -> "commits by a fenced worker: " + commits);
    }

    private static Optional<String> differences(String what, List<String> found, List<String> clean) {
        List<String> extra = new ArrayList<>(found);
        List<String> missing = clean.stream().filter(row -> !extra.remove(row)).toList();
        return Optional.of(what + " differ from a run without faults: extra "
                        + extra.stream().limit(10).toList() + ", missing "
                        + missing.stream().limit(10).toList())
                .filter(words -> !found.equals(clean));
    }
}
