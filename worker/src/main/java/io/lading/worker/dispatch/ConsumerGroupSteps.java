package io.lading.worker.dispatch;

import io.lading.common.control.Holder;
import io.lading.common.event.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** For brokers without share groups. An event that waits behind a busy worker is sent again by the sweep. */
public final class ConsumerGroupSteps implements ReadySteps {
    private final KafkaConsumer<String, String> consumer;

    public ConsumerGroupSteps(Broker broker, Holder holder) {
        this.consumer = new KafkaConsumer<>(broker.consumerProperties(Map.of(
                "group.id",
                broker.group("consumers", holder),
                "max.poll.records",
                1,
                // Before it rejoins, the client would retry for minutes to commit to partitions that a new topic lacks.
                "enable.auto.commit",
                false,
                "heartbeat.interval.ms",
                500,
                // So that it soon takes the partitions of a topic that has been widened.
                "metadata.max.age.ms",
                5000,
                "session.timeout.ms",
                10_000)));
        consumer.subscribe(List.of(Broker.STEP_READY));
    }

    @Override
    public void poll(Duration longest, Consumer<String> taker) {
        consumer.resume(consumer.paused());
        for (ConsumerRecord<String, String> event : consumer.poll(longest)) {
            consumer.commitAsync(
                    Map.of(
                            new TopicPartition(event.topic(), event.partition()),
                            new OffsetAndMetadata(event.offset() + 1)),
                    null);
            taker.accept(event.value());
        }
    }

    @Override
    public void idle() {
        consumer.pause(consumer.assignment());
        // A partition that is assigned during the poll is not paused yet.
        for (ConsumerRecord<String, String> event : consumer.poll(Duration.ZERO)) {
            consumer.seek(new TopicPartition(event.topic(), event.partition()), event.offset());
        }
    }

    @Override
    public void wakeUp() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }
}
