package io.lading.cli.support;

import io.lading.engine.support.Io;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A broker's topics, as another system would use them. */
public record Topics(String servers) {
    public void send(String topic, String... values) {
        send(Stream.of(values)
                .map(value -> new ProducerRecord<String, String>(topic, value))
                .toList());
    }

    public void send(List<ProducerRecord<String, String>> records) {
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(properties(), new StringSerializer(), new StringSerializer())) {
            records.stream().map(producer::send).toList().forEach(sent -> Io.get(sent::get));
        }
    }

    /** The last messages of each partition. */
    public List<String> read(String topic, int most) {
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(properties(), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(each -> new TopicPartition(topic, each.partition()))
                    .toList());
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            ends.forEach((partition, end) -> consumer.seek(partition, Math.max(0, end - most)));
            List<String> values = new ArrayList<>();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
            }
            return values;
        }
    }

    public void deleteAll() {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
            Io.get(() ->
                    admin.deleteTopics(admin.listTopics().names().get()).all().get());
        }
    }

    private Map<String, Object> properties() {
        return Map.of(
                "bootstrap.servers",
                servers,
                "enable.idempotence",
                false,
                "linger.ms",
                0,
                "fetch.max.wait.ms",
                50,
                "auto.offset.reset",
                "earliest");
    }
}
