package io.lading.cli.faults;

import io.lading.engine.support.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One day's run of a scenario, as its faults see it. */
final class Round {
    final Cluster cluster;
    final Scenario scenario;
    final int day;
    final int seed;

    private final Map<Member.Role, Integer> usualCommits;
    private final Set<String> events;
    private volatile boolean over;

    /** @param events all that the scenario has been sent, each once */
    Round(Scenario scenario, int day, int seed, Map<Member.Role, Integer> usualCommits, Set<String> events) {
        this.cluster = scenario.cluster();
        this.scenario = scenario;
        this.day = day;
        this.seed = seed;
        this.usualCommits = usualCommits;
        this.events = events;
    }

    /** How many commits the role sends in such a run without faults. */
    int commits(Member.Role role) {
        return usualCommits.get(role);
    }

    void trigger(String id) {
        String event = scenario.event(day, id);
        events.add(event);
        cluster.trigger(event);
    }

    void repeatTriggers() {
        events.forEach(cluster::trigger);
    }

    /** Each is its id and its status. */
    List<String> runs() {
        return cluster.ask("SELECT batch_id, batch_status FROM etl.batch_control WHERE pipeline_name = '"
                + scenario.name() + "' ORDER BY batch_id");
    }

    String batchId() {
        List<String> runs = runs();
        return runs.get(runs.size() - 1).split("\\|")[0];
    }

    /** Waits until each event has had a run, and the last has completed or failed. */
    void awaitEnd() {
        Waits.patiently()
                .pollInterval(Duration.ofMillis(100))
                .alias("the run ends by itself")
                .until(
                        () -> {
                            cluster.members.forEach(Member::restartIfItCouldNotStart);
                            return runs();
                        },
                        runs -> runs.size() >= events.size()
                                && runs.get(runs.size() - 1).matches(".*(COMPLETED|FAILED)"));
    }

    void end() {
        over = true;
    }

    /** Waits until this pipeline has an attempt that meets the condition. False if the run ends without one. */
    boolean awaitAttempt(String condition) {
        BooleanSupplier found = () -> !attempts("attempt", condition).isEmpty();
        Waits.patiently().pollInterval(Duration.ofMillis(100)).until(() -> over || found.getAsBoolean());
        return found.getAsBoolean();
    }

    /** Of this day's latest run. */
    List<String> attempts(String columns, String condition) {
        return cluster.ask("SELECT " + columns + " FROM etl.step_attempts WHERE " + condition
                + " AND batch_id = (SELECT MAX(batch_id) FROM etl.batch_control WHERE pipeline_name = '"
                + scenario.name() + "' AND triggered_by LIKE '%" + scenario.name() + "-" + day + "%')");
    }
}
