package io.lading.coordinator.start;

import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Signals;
import io.lading.common.definition.Trigger;
import io.lading.common.event.Broker;
import io.lading.common.text.Sha256;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which partitions triggers can read, and from where. A topic that cannot be read is left out, so that it stops no other. */
final class TopicPlaces {
    private static final Logger LOG = LoggerFactory.getLogger(TopicPlaces.class);
    private static final Duration AFTER_REFUSAL = Duration.ofMinutes(1);

    private final ControlStore store;
    private final Broker broker;
    private final Clock clock;
    private final Set<String> toldAbsent = new HashSet<>();
    private final Map<String, Instant> refusedUntil = new HashMap<>();

    TopicPlaces(ControlStore store, Broker broker, Clock clock) {
        this.store = store;
        this.broker = broker;
        this.clock = clock;
    }

    static TopicPartition partition(Signals.Place place) {
        return new TopicPartition(place.topic(), place.partition());
    }

    void refused(Set<String> topics) {
        topics.forEach(topic -> refusedUntil.put(topic, clock.instant().plus(AFTER_REFUSAL)));
    }

    Map<Signals.Place, Applied> readable(List<Applied> listeners) {
        refusedUntil.values().removeIf(clock.instant()::isAfter);
        Set<String> existing = broker.administer(admin -> admin.listTopics().names());
        toldAbsent.removeAll(existing);
        List<String> wanted = listeners.stream()
                .flatMap(TopicPlaces::topicsOf)
                .distinct()
                .filter(existing::contains)
                .toList();
        Map<String, TopicDescription> topics =
                broker.administer(admin -> admin.describeTopics(wanted).allTopicNames());
        Map<Signals.Place, Applied> places = new HashMap<>();
        listeners.forEach(applied -> topicsOf(applied).forEach(name -> {
            TopicDescription topic = topics.get(name);
            if (topic == null) {
                reportAbsent(applied, name);
            } else if (refusedUntil.containsKey(name)) {
                report(
                        applied,
                        name,
                        "refused " + applied.today(),
                        "Kafka does not let Lading read it. Grant Read on the topic.");
            } else {
                topic.partitions().stream()
                        .filter(partition -> partition.leader() != null
                                && !partition.leader().isEmpty())
                        .forEach(partition -> places.put(
                                new Signals.Place(
                                        applied.name(), name, Sha256.of(name + topic.topicId()), partition.partition()),
                                applied));
            }
        }));
        return places;
    }

    /** Empty if another coordinator is just setting it. */
    Optional<Long> nextOffset(
            KafkaConsumer<?, ?> consumer,
            Signals.Place place,
            Applied applied,
            Map<Signals.Place, Long> stored,
            long beginning,
            long end) {
        Long known = stored.get(place);
        // One offset may be the marker of a producer's transaction.
        if (known != null && known + 1 < beginning) {
            report(
                    applied,
                    place.topic(),
                    place + " " + known,
                    "Kafka removed offsets " + known + " to " + (beginning - 1) + " of partition " + place.partition()
                            + " before Lading had read them, so runs may not have been started.");
            return move(place, known, beginning);
        }
        if (known != null && known <= end) {
            return Optional.of(known);
        }
        // A topic that has been made anew holds nothing from before the trigger.
        boolean madeAnew = known == null
                && stored.keySet().stream()
                        .anyMatch(other -> other.pipeline().equals(place.pipeline())
                                && other.topic().equals(place.topic())
                                && !other.topicId().equals(place.topicId()));
        OffsetAndTimestamp first = consumer.offsetsForTimes(Map.of(
                        partition(place),
                        madeAnew ? 0 : applied.triggeredSince().toEpochMilli()))
                .get(partition(place));
        long start = first == null ? end : Math.min(first.offset(), end);
        // A log that has been cut is read again, and the repeats are passed over.
        return known != null
                ? move(place, known, start)
                : Optional.of(start).filter(offset -> store.signals().begin(place, offset));
    }

    /** Once a day, since a producer that has gone wrong sends many. */
    void reportUnusable(Applied applied, String topic, String reason) {
        store.alerts()
                .raise(Alert.Subject.of(applied)
                        .at(null, "topic " + topic)
                        .alert(
                                Alert.Kind.UNUSABLE_MESSAGE,
                                topic + " " + applied.today(),
                                reason + "\nIt started no run. It is in " + Broker.DEAD_LETTERS
                                        + ", as are any more of today's.",
                                "run " + applied.name()));
    }

    private Optional<Long> move(Signals.Place place, long from, long to) {
        return Optional.of(to).filter(offset -> store.signals().addMessages(place, from, offset, List.of(), List.of()));
    }

    /** Its producer may be yet to create it. */
    private void reportAbsent(Applied applied, String topic) {
        if (toldAbsent.add(topic)) {
            LOG.warn("A trigger waits for the topic {}, which does not exist or may not be seen", topic);
        }
        if (applied.isStale(applied.triggeredSince())) {
            report(
                    applied,
                    topic,
                    "absent " + applied.triggeredSince(),
                    "It does not exist, or Kafka does not let Lading see it.");
        }
    }

    private void report(Applied applied, String topic, String incident, String message) {
        store.alerts()
                .raise(Alert.Subject.of(applied)
                        .at(null, "topic " + topic)
                        .alert(Alert.Kind.UNREAD_TOPIC, topic + " " + incident, message, "doctor"));
    }

    private static Stream<String> topicsOf(Applied applied) {
        return applied.causes(Trigger.Messages.class).stream()
                .map(Trigger.Messages::topic)
                .distinct();
    }
}
