package io.lading.worker.dispatch;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Holder;
import io.lading.common.control.Outbox;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.event.Broker;
import io.lading.common.event.StepEvent;
import io.lading.common.text.Json;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.KafkaException;

/** The group from which workers take steps, of the kind that the broker's dispatch asks for. */
public final class StepGroups {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private StepGroups() {}

    public static ReadySteps join(Broker broker, Holder holder) {
        return switch (broker.dispatch()) {
            case SHARE_GROUP -> new ShareGroupSteps(broker, holder);
            case CONSUMER_GROUP -> new ConsumerGroupSteps(broker, holder);
        };
    }

    /** Sends an event that names no step, and takes it as a worker would, in a group of its own. */
    public static void probe(Broker broker) {
        String mark = UUID.randomUUID().toString();
        Outbox.Message probe = new Outbox.Message(
                Broker.STEP_READY, mark, Json.write(StepEvent.of(mark, List.of(new AttemptKey(0, "doctor", 0)))));
        AtomicBoolean hasArrived = new AtomicBoolean();
        try (ReadySteps group = join(broker, Holder.ofOwn())) {
            long end = System.nanoTime() + PATIENCE.toNanos();
            AtomicBoolean isQuiet = new AtomicBoolean(true);
            while (!hasArrived.get() && end - System.nanoTime() > 0) {
                // A new consumer group starts at the topic's end, so it is sent again whenever there is nothing to
                // take.
                if (isQuiet.getAndSet(true)) {
                    broker.send(probe);
                }
                group.poll(POLL, event -> {
                    isQuiet.set(false);
                    hasArrived.compareAndSet(false, String.valueOf(event).contains(mark));
                });
            }
        } catch (KafkaException e) {
            throw broker.explain(e);
        }
        if (!hasArrived.get()) {
            throw new LadingException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "Kafka took an event on " + Broker.STEP_READY
                            + ", and gave it to no group. Check that its group coordinator is up, and that the login may read groups named lading.*.");
        }
    }
}
