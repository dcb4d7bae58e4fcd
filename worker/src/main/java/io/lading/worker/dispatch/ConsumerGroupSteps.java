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
import org.apache.kafka.common.TopicPartition;

/** For brokers without share groups. An event that waits behind a busy worker is sent again by the sweep. */
public final class ConsumerGroupSteps implements ReadySteps {
    private final KafkaConsumer<String, String> consumer;

    public ConsumerGroupSteps(Broker broker, Holder holder) {
        this.consumer = new KafkaConsumer<>(broker.consumerProperties(Map.of(
                "group.id", broker.group("consumers", holder),
                "max.poll.records", 1,
                "heartbeat.interval.ms", 500,
                "session.timeout.ms", 10_000)));
        consumer.subscribe(List.of(Broker.STEP_READY));
    }

    @Override
    public void poll(Duration longest, Consumer<String> taker) {
        consumer.resume(consumer.paused());
        for (ConsumerRecord<String, String> event : consumer.poll(longest)) {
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
