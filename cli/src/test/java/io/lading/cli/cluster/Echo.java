package io.lading.cli.cluster;

import io.lading.common.concurrent.Background;
import io.lading.common.event.Broker;
import io.lading.common.event.StepEvent;
import io.lading.common.text.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Publishes every event of both topics a second time, as soon as it appears. */
final class Echo implements AutoCloseable {
    private static final String MARK = "echo";

    private final KafkaConsumer<String, String> consumer;
    private final KafkaProducer<String, String> producer;
    private final Set<String> repeated = ConcurrentHashMap.newKeySet();
    private final Thread thread;
    private volatile boolean running = true;

    Echo(String servers) {
        Map<String, Object> properties =
                Map.of("bootstrap.servers", servers, "auto.offset.reset", "earliest", "linger.ms", 0);
        this.consumer = new KafkaConsumer<>(properties, new StringDeserializer(), new StringDeserializer());
        this.producer = new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
        consumer.assign(Stream.of(Broker.STEP_READY, Broker.STEP_FINISHED)
                .flatMap(topic -> consumer.partitionsFor(topic).stream())
                .map(each -> new TopicPartition(each.topic(), each.partition()))
                .toList());
        this.thread = Background.loop(
                MARK, () -> running, () -> consumer.poll(Duration.ofMillis(100)).forEach(event -> {
                    if (MARK.equals(event.key())) {
                        Json.read(event.value(), StepEvent.class)
                                .attempts()
                                .forEach(attempt -> repeated.add(event.topic() + attempt));
                    } else {
                        producer.send(new ProducerRecord<>(event.topic(), MARK, event.value()));
                    }
                }));
    }

    /** The attempts that a copy has told of, counted once for each topic. */
    int repeatedAttempts() {
        return repeated.size();
    }

    @Override
    public void close() {
        running = false;
        Background.join(thread, Duration.ofMinutes(1));
        consumer.close();
        producer.close();
    }
}
