package io.lading.coordinator;

import io.lading.common.concurrent.Background;
import io.lading.common.control.Holder;
import io.lading.common.event.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Wakes the coordinator when a step finishes. The outcome itself is read from the control store. */
final class FinishedListener implements AutoCloseable {
    private static final Duration POLL = Duration.ofSeconds(1);

    private static final Duration UNKNOWN_TOPIC_PAUSE = Duration.ofMillis(100);

    private final KafkaConsumer<String, String> consumer;
    private final Thread thread;
    private volatile boolean running = true;

    FinishedListener(Broker broker, Holder holder, Runnable wake) {
        this.consumer = holder.isCluster() ? inGroup(broker, holder) : alone(broker);
        this.thread = Background.loop("step-finished", () -> running, () -> {
            if (!hasPartitions()) {
                return;
            }
            for (ConsumerRecord<String, String> event : consumer.poll(POLL)) {
                if (!broker.read(event.value()).isEmpty()) {
                    wake.run();
                }
            }
        });
    }

    @Override
    public void close() {
        running = false;
        consumer.wakeup();
        Background.join(thread, POLL.multipliedBy(10));
        consumer.close(CloseOptions.timeout(Duration.ofMillis(200)));
    }

    private static KafkaConsumer<String, String> inGroup(Broker broker, Holder holder) {
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(broker.consumerProperties(Map.of(
                "group.id",
                broker.group("coordinators", holder),
                "session.timeout.ms",
                10_000,
                "fetch.max.wait.ms",
                5000)));
        consumer.subscribe(List.of(Broker.STEP_FINISHED));
        return consumer;
    }

    /** A run with a process to itself needs no group, and so leaves none behind. */
    private static KafkaConsumer<String, String> alone(Broker broker) {
        return new KafkaConsumer<>(broker.consumerProperties(Map.of("fetch.max.wait.ms", 100)));
    }

    /** False while the broker has yet to hear of a topic that has just been made. */
    private boolean hasPartitions() throws InterruptedException {
        if (consumer.subscription().isEmpty() && consumer.assignment().isEmpty()) {
            consumer.assign(consumer.partitionsFor(Broker.STEP_FINISHED).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            if (consumer.assignment().isEmpty()) {
                Thread.sleep(UNKNOWN_TOPIC_PAUSE.toMillis());
                return false;
            }
        }
        return true;
    }
}
