package io.lading.worker.dispatch;

import io.lading.common.control.AttemptKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Tells of finished attempts. Brief ones that end together share an event, and so a round of the coordinator. */
public final class FinishedSteps {
    private static final Duration BRIEF = Duration.ofMillis(100);
    private static final Duration GATHERING = Duration.ofMillis(10);

    private final ScheduledExecutorService timer;
    private final Consumer<List<AttemptKey>> publisher;
    private List<AttemptKey> gathered = new ArrayList<>();

    public FinishedSteps(ScheduledExecutorService timer, Consumer<List<AttemptKey>> publisher) {
        this.timer = timer;
        this.publisher = publisher;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The sweep makes up for an event that is lost.
    public void tell(AttemptKey attempt, Duration took, boolean othersAreRunning) {
        boolean isFirst = gather(attempt);
        if (!othersAreRunning || took.compareTo(BRIEF) > 0) {
            publish();
        } else if (isFirst) {
            timer.schedule(this::publish, GATHERING.toMillis(), TimeUnit.MILLISECONDS);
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

    private synchronized List<AttemptKey> takeGathered() {
        List<AttemptKey> taken = gathered;
        gathered = new ArrayList<>();
        return taken;
    }
}
