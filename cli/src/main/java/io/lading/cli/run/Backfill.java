package io.lading.cli.run;

import io.lading.cli.wiring.Lading;
import io.lading.common.control.Backfills;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Overview;
import io.lading.common.control.Paging;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.text.Sha256;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stores a span's windows, and follows their runs one by one. If the command ends first, a cluster's coordinators go on. */
final class Backfill {
    private final Lading lading;
    private final ControlStore store;
    private final Launch launch;
    private final List<Window> windows;
    private final Map<String, String> parameters;
    private final RunOptions options;
    private final boolean force;

    Backfill(
            Lading lading,
            ControlStore store,
            Launch launch,
            List<Window> windows,
            Map<String, String> parameters,
            RunOptions options,
            boolean force) {
        this.lading = lading;
        this.store = store;
        this.launch = launch;
        this.windows = windows;
        this.parameters = parameters;
        this.options = options;
        this.force = force;
    }

    /** Returns the exit status. */
    int run(boolean again) {
        String name = "backfill " + Sha256.of(windows.toString() + parameters + lading.environment());
        Series inOrder = new Series(name, false);
        Series refills = new Series(name, true);
        Backfills.Order order = new Backfills.Order(
                pipeline().name(),
                name,
                lading.environment(),
                parameters,
                force,
                Math.max(inOrder.lastRun(), refills.lastRun()),
                "backfill: " + lading.user());
        Run stopped = inOrder.latest.filter(run -> !again).orElse(null);
        int first = stopped == null
                ? 0
                : windows.indexOf(stopped.values().window()) + (stopped.status() == RunStatus.COMPLETED ? 1 : 0);
        Set<Window> undelivered = Set.copyOf(undelivered(windows.subList(0, first)));
        // Refills come last, since a run can be resumed only until another has started.
        List<Backfills.Turn> left = Stream.concat(
                        IntStream.range(first, windows.size())
                                .mapToObj(place -> new Backfills.Turn(place, false, windows.get(place))),
                        IntStream.range(0, first)
                                .filter(place -> undelivered.contains(windows.get(place)))
                                .mapToObj(
                                        place -> new Backfills.Turn(windows.size() + place, true, windows.get(place))))
                .toList();
        Optional<Run> resumed = Optional.ofNullable(stopped)
                .filter(run ->
                        run.status() != RunStatus.COMPLETED && store.runs().isResumable(run));
        store.backfills().store(order, left.subList(resumed.isPresent() ? 1 : 0, left.size()));
        for (Backfills.Turn turn : left) {
            lading.err().println("Window " + (turn.place() % windows.size() + 1) + " of " + windows.size());
            int status = resumed.isPresent() && turn.place() == first
                    ? resume(resumed.get())
                    : (turn.isRefill() ? refills : inOrder).start(order, turn);
            if (status != 0) {
                lading.err()
                        .println(
                                launch.isOnCluster() && lading.stop().isRequestedWithin(Duration.ZERO)
                                        ? "The cluster carries the backfill on. To stop it, cancel its current run."
                                        : "The backfill is " + stateAt(name, turn) + " at "
                                                + pipeline().spell(turn.window()) + ". The same command"
                                                + (again ? ", without --again," : "") + " goes on from there.");
                return status;
            }
        }
        int missing = undelivered(windows).size();
        lading.err()
                .println(
                        missing > 0
                                ? "The backfill has gone through its span. Windows that have had no delivery: "
                                        + missing
                                        + ". They are listed in etl.missing_windows, and the same command runs them again."
                                : left.isEmpty()
                                        ? "This span has been backfilled already. To run it once more, add --again."
                                        : "The backfill has completed.");
        return 0;
    }

    private String stateAt(String name, Backfills.Turn turn) {
        return switch (store.backfills()
                .latestRun(pipeline().name(), name, turn.isRefill())
                .map(Run::status)
                .orElse(RunStatus.COMPLETED)) {
            case CANCELLED -> "dropped";
            case COMPLETED -> "stored for the next cluster to carry on";
            default -> "held";
        };
    }

    private int resume(Run stopped) {
        return ResumeCommand.isCarried(store, stopped)
                ? new Follower(lading, store, stopped).follow(false, options.json, lading.out())
                : launch.carryOn(stopped, options, List.of(), force);
    }

    private List<Window> undelivered(List<Window> among) {
        Set<Window> listed =
                store.lists().missingWindows(pipeline().name(), Paging.first(Integer.MAX_VALUE - 1)).items().stream()
                        .filter(missing -> missing.reason().equals(ErrorCode.NO_DELIVERY.name()))
                        .map(Overview.MissingWindow::window)
                        .collect(Collectors.toSet());
        return among.stream().filter(listed::contains).toList();
    }

    private Pipeline pipeline() {
        return launch.definition().pipeline();
    }

    /** Runs whose trigger keys begin alike. */
    private final class Series {
        private Optional<Run> latest;

        Series(String name, boolean ofRefills) {
            this.latest = store.backfills().latestRun(pipeline().name(), name, ofRefills);
        }

        long lastRun() {
            return latest.map(Run::batchId).orElse(0L);
        }

        int start(Backfills.Order order, Backfills.Turn turn) {
            return launch.carry(
                    holder -> {
                        latest = Optional.of(store.backfills()
                                .start(order, turn, lastRun(), launch.definition(), launch.folder(), holder));
                        return latest.get();
                    },
                    options.json);
        }
    }
}
