package io.lading.worker.dispatch;

import io.lading.common.control.AttemptKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells of finished attempts. Brief ones that end together share an event, and so a round of the coordinator. */
public final class FinishedSteps {
    private static final Duration BRIEF = Duration.ofMillis(100);
    private static final Duration WAIT = Duration.ofMillis(10);
    private static final int MOST_WAITS = 6;

    private final ScheduledExecutorService timer;
    private final Supplier<Company> company;
    private final Consumer<List<AttemptKey>> publisher;
    private List<AttemptKey> gathered = new ArrayList<>();

    /** The worker's other steps. */
    public enum Company {
        NONE,
        /** A completion waits once for theirs. */
        RUNNING,
        /** The worker has enough to do, so a completion goes on waiting. */
        QUEUED
    }

    public FinishedSteps(
            ScheduledExecutorService timer, Supplier<Company> company, Consumer<List<AttemptKey>> publisher) {
        this.timer = timer;
        this.company = company;
        this.publisher = publisher;
    }

    public void tell(AttemptKey attempt, Duration took) {
        boolean isFirst = gather(attempt);
        if (company.get() == Company.NONE || took.compareTo(BRIEF) > 0) {
            publish();
        } else if (isFirst) {
            publishLater(attempt, MOST_WAITS);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The sweep makes up for an event that is lost.
    private void publishLater(AttemptKey first, int waits) {
        timer.schedule(() -> lookAgain(first, waits - 1), WAIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void lookAgain(AttemptKey first, int waits) {
        if (!isUntold(first)) {
            return;
        }
        if (waits > 0 && company.get() == Company.QUEUED) {
            publishLater(first, waits);
        } else {
            publish();
        }
    }

    private void publish() {
        List<AttemptKey> attempts = takeGathered();
        if (!attempts.isEmpty()) {
            publisher.accept(attempts);
        }
    }

    private synchronized boolean gather(AttemptKey attempt) {
        gathered.add(attempt);
        return gathered.size() == 1;
    }

    private synchronized boolean isUntold(AttemptKey attempt) {
        return gathered.contains(attempt);
    }

    private synchronized List<AttemptKey> takeGathered() {
        List<AttemptKey> taken = gathered;
        gathered = new ArrayList<>();
        return taken;
    }
}
