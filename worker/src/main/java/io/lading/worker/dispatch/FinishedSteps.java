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

    private final ScheduledExecutorService timer;
    private final Consumer<List<AttemptKey>> publisher;
    private List<AttemptKey> gathered = new ArrayList<>();

    /** The worker's other steps, and how long a completion waits for theirs. */
    public enum Company {
        NONE(0),
        RUNNING(10),
        /** Its last event had more steps than it had free slots. */
        QUEUED(100);

        private final int waitMillis;

        Company(int waitMillis) {
            this.waitMillis = waitMillis;
        }
    }

    public FinishedSteps(ScheduledExecutorService timer, Consumer<List<AttemptKey>> publisher) {
        this.timer = timer;
        this.publisher = publisher;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The sweep makes up for an event that is lost.
    public void tell(AttemptKey attempt, Duration took, Company company) {
        boolean isFirst = gather(attempt);
        if (company == Company.NONE || took.compareTo(BRIEF) > 0) {
            publish();
        } else if (isFirst) {
            timer.schedule(this::publish, company.waitMillis, TimeUnit.MILLISECONDS);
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
