package io.lading.coordinator.start;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Outbox;
import io.lading.common.control.Signals;
import io.lading.common.database.Slices;
import io.lading.common.definition.Trigger;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.event.Broker;
import io.lading.common.settings.Secrets;
import io.lading.common.text.Json;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the topics that triggers name. There is no consumer group: every coordinator reads every partition from the offsets
 * in the control store, and whichever moves an offset first stores what the messages came to. So a frozen coordinator holds
 * up no partition.
 */
public final class TopicReader implements AutoCloseable {

    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

    private final ControlStore store;
    private final Broker broker;
    private final Clock clock;
    private final Runnable onNews;
    private final Map<Signals.Place, Reading> readings = new HashMap<>();
    private final TopicPlaces topics;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;
    private Instant lookedAt = Instant.EPOCH;

    private record Reading(Applied applied, long next) {}

    public TopicReader(ControlStore store, Broker broker, Clock clock, Runnable onNews) {
        this.store = store;
        this.broker = broker;
        this.clock = clock;
        this.topics = new TopicPlaces(store, broker, clock);
        this.onNews = onNews;
    }

    /** False if there is no topic to read. */
    public boolean read() {
        try {
            return readSome();
        } catch (TopicAuthorizationException e) {
            topics.refused(e.unauthorizedTopics());
            return true;
        } catch (KafkaException e) {
            throw new LadingException(ErrorCode.SERVICE_UNAVAILABLE, "Kafka: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private boolean readSome() {
        if (Duration.between(lookedAt, clock.instant()).abs().compareTo(LOOK_AGAIN) > 0) {
            lookAround();
        }
        if (readings.isEmpty()) {
            return false;
        }
        Instant looked = lookedAt;
        // Unless all that is polled gets stored, the consumer has to go back to the stored offsets.
        lookedAt = Instant.EPOCH;
        ConsumerRecords<byte[], byte[]> records = consumer().poll(POLL);
        if (List.copyOf(readings.keySet()).stream()
                .allMatch(place -> take(place, records.records(TopicPlaces.partition(place))))) {
            lookedAt = looked;
        }
        if (!records.isEmpty()) {
            onNews.run();
        }
        return true;
    }

    private void lookAround() {
        readings.clear();
        List<Applied> listeners = store.pipelines().applied().stream()
                .filter(applied -> !applied.causes(Trigger.Messages.class).isEmpty())
                .toList();
        if (!listeners.isEmpty()) {
            Map<Signals.Place, Long> stored = store.signals().offsets();
            Map<Signals.Place, Applied> places = topics.readable(listeners);
            Set<TopicPartition> partitions =
                    places.keySet().stream().map(TopicPlaces::partition).collect(toSet());
            if (!consumer().assignment().equals(partitions)) {
                consumer().assign(partitions);
            }
            // Read after the stored offsets, which can then lie beyond them only if the log has been cut.
            Map<TopicPartition, Long> ends = consumer().endOffsets(partitions);
            Map<TopicPartition, Long> beginnings = consumer().beginningOffsets(partitions);
            Map<TopicPartition, Long> starts = new HashMap<>();
            places.forEach((place, applied) -> topics.nextOffset(
                            consumer(),
                            place,
                            applied,
                            stored,
                            requireNonNull(beginnings.get(TopicPlaces.partition(place))),
                            requireNonNull(ends.get(TopicPlaces.partition(place))))
                    .ifPresent(next -> {
                        readings.put(place, new Reading(applied, next));
                        starts.merge(TopicPlaces.partition(place), next, Math::min);
                    }));
            partitions.forEach(partition ->
                    consumer().seek(partition, starts.getOrDefault(partition, requireNonNull(ends.get(partition)))));
        }
        lookedAt = clock.instant();
    }

    /** False if another coordinator was first. */
    private boolean take(Signals.Place place, List<ConsumerRecord<byte[], byte[]>> records) {
        Reading reading = requireNonNull(readings.get(place));
        List<Trigger.Messages> causes = reading.applied().causes(Trigger.Messages.class).stream()
                .filter(cause -> cause.topic().equals(place.topic()))
                .toList();
        List<ConsumerRecord<byte[], byte[]>> unread = records.stream()
                .filter(record -> record.offset() >= reading.next())
                .toList();
        long from = reading.next();
        for (List<ConsumerRecord<byte[], byte[]>> some :
                Slices.of(unread, Math.max(1, Signals.MOST_AT_ONCE / causes.size()))) {
            List<Signals.Message> messages = new ArrayList<>();
            List<Outbox.Message> deadLetters = new ArrayList<>();
            String firstRefusal = null;
            for (ConsumerRecord<byte[], byte[]> record : some) {
                try {
                    UpstreamMessage message = new UpstreamMessage(record);
                    messages.addAll(causes.stream()
                            .flatMap(
                                    cause -> message
                                            .signal(
                                                    cause,
                                                    reading.applied().pipeline().zone(),
                                                    clock)
                                            .stream())
                            .toList());
                } catch (LadingException e) {
                    deadLetters.add(deadLetter(place, record, e.getMessage()));
                    firstRefusal = firstRefusal != null
                            ? firstRefusal
                            : "Offset " + record.offset() + " of partition " + place.partition() + ": "
                                    + e.getMessage();
                }
            }
            if (firstRefusal != null) {
                topics.reportUnusable(reading.applied(), place.topic(), firstRefusal);
            }
            long next = some.get(some.size() - 1).offset() + 1;
            if (!store.signals().addMessages(place, from, next, messages, deadLetters)) {
                return false;
            }

            from = next;
            readings.put(place, new Reading(reading.applied(), next));
        }
        return true;
    }

    private static Outbox.Message deadLetter(
            Signals.Place place, ConsumerRecord<byte[], byte[]> record, String reason) {
        byte[] value = requireNonNullElse(record.value(), new byte[0]);
        Map<String, Object> letter = new LinkedHashMap<>();
        letter.put("reason", Secrets.redact(reason));
        letter.put("pipeline", place.pipeline());
        letter.put("topic", place.topic());
        letter.put("partition", place.partition());
        letter.put("offset", record.offset());
        letter.put(
                "message",
                Secrets.redact(new String(
                        value, 0, Math.min(value.length, UpstreamMessage.LARGEST_BYTES), StandardCharsets.UTF_8)));
        return new Outbox.Message(Broker.DEAD_LETTERS, place.pipeline(), Json.write(letter));
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        if (consumer == null) {
            consumer = new KafkaConsumer<>(
                    broker.consumerProperties(Map.of(
                            "isolation.level",
                            "read_committed",
                            "auto.offset.reset",
                            "earliest",
                            "allow.auto.create.topics",
                            false,
                            "default.api.timeout.ms",
                            10_000)),
                    new ByteArrayDeserializer(),
                    new ByteArrayDeserializer());
        }
        return consumer;
    }
}
