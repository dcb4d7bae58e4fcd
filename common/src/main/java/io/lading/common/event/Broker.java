package io.lading.common.event;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Holder;
import io.lading.common.control.Outbox;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.KafkaSettings;
import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One control store's use of Kafka: its topics, its publisher, and the settings for its consumers. */
public final class Broker implements AutoCloseable {
    public static final String STEP_READY = "lading.step-ready";
    public static final String STEP_FINISHED = "lading.step-finished";

    public static final String RUN_OUTCOMES = "lading.run-outcomes";
    public static final String DEAD_LETTERS = "lading.dead-letters";

    private static final Logger LOG = LoggerFactory.getLogger(Broker.class);
    private static final int TIMEOUT_MILLIS = 10_000;

    /** A consumer group has a partition for each worker at most. */
    private static final int CONSUMER_GROUP_PARTITIONS = 32;

    private static final Set<String> NOT_FOR_SHARE_GROUPS = Set.of(
            "auto.offset.reset",
            "enable.auto.commit",
            "group.instance.id",
            "isolation.level",
            "partition.assignment.strategy",
            "interceptor.classes",
            "session.timeout.ms",
            "heartbeat.interval.ms",
            "group.protocol",
            "group.remote.assignor");

    private final Settings settings;
    private final Map<String, String> given;
    private final String store;
    private final boolean reachesOthers;
    private final Admin admin;
    private final Settings.Dispatch dispatch;
    private final Producer<String, String> producer;

    public Broker(Settings settings, Path projectFolder, String store) {
        this(settings, projectFolder, store, true);
    }

    public Broker(Settings settings, Path projectFolder, String store, boolean reachesOthers) {
        this.reachesOthers = reachesOthers;
        this.settings = settings;
        this.given = KafkaSettings.clientProperties(settings, projectFolder);
        this.store = store;
        try {
            // The client refuses a limit for a whole call that is below that for one request.
            this.admin = Admin.create(properties(Map.of(
                    "default.api.timeout.ms",
                    Math.max(TIMEOUT_MILLIS, NumberUtils.toInt(given.get("request.timeout.ms"))),
                    "request.timeout.ms",
                    TIMEOUT_MILLIS)));
        } catch (KafkaException e) {
            throw explain(e);
        }
        try {
            this.dispatch = chooseDispatch();
            ensureTopics();
            // Repeats are harmless, and a broker that is down must not hold up the caller: the sweep makes up for
            // losses.
            this.producer = new KafkaProducer<>(
                    properties(Map.of("linger.ms", 0, "max.block.ms", 1000, "enable.idempotence", false)),
                    new StringSerializer(),
                    new StringSerializer());
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e instanceof KafkaException ? explain(e) : e;
        }
    }

    /** False for one that serves a single run. Messages for others then wait in the store for the project's broker. */
    public boolean reachesOthers() {
        return reachesOthers;
    }

    public Settings.Dispatch dispatch() {
        return dispatch;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of the outcome.
    public void publish(String topic, List<AttemptKey> attempts) {
        try {
            producer.send(
                    new ProducerRecord<>(topic, partitionKey(), Json.write(StepEvent.of(store, attempts))),
                    (sent, error) -> {
                        if (error != null) {
                            LOG.warn(
                                    "Kafka did not take an event, which the sweep will make up for: {}",
                                    error.getMessage());
                        }
                    });
        } catch (KafkaException e) {
            LOG.warn("Kafka did not take an event, which the sweep will make up for: {}", e.getMessage());
        }
    }

    /** Waits until Kafka has it. */
    public void send(Outbox.Message message) {
        try {
            producer.send(new ProducerRecord<>(message.topic(), message.key(), message.content()))
                    .get(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | KafkaException | TimeoutException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LadingException(ErrorCode.STOPPED, "interrupted while waiting for Kafka", e);
        }
    }

    public List<AttemptKey> read(@Nullable String event) {
        return StepEvent.read(event, store);
    }

    /** The group of one role. A run that has a process to itself has groups to itself. */
    public String group(String role, Holder holder) {
        return "lading." + role + "." + (holder.isCluster() ? store : holder.id());
    }

    public Map<String, Object> consumerProperties(Map<String, Object> defaults) {
        Map<String, Object> properties = properties(defaults);
        properties.put("key.deserializer", StringDeserializer.class);
        properties.put("value.deserializer", StringDeserializer.class);
        return properties;
    }

    /** Waits for an administrative request, and words its failure for the user. */
    public <T> T administer(Function<Admin, Future<T>> request) {
        try {
            return request.apply(admin).get();
        } catch (ExecutionException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LadingException(ErrorCode.STOPPED, "interrupted while waiting for Kafka", e);
        }
    }

    /** Without the settings that a share group's client refuses. */
    public Map<String, Object> shareConsumerProperties(Map<String, Object> defaults) {
        Map<String, Object> properties = consumerProperties(defaults);
        properties.keySet().removeAll(NOT_FOR_SHARE_GROUPS);
        return properties;
    }

    /** Every process comes to the same answer, since it is the broker's. */
    private Settings.Dispatch chooseDispatch() {
        Settings.Dispatch wanted = settings.dispatch().orElse(null);
        if (wanted == Settings.Dispatch.CONSUMER_GROUP) {
            return wanted;
        }
        var shareVersion = administer(client -> client.describeFeatures().featureMetadata())
                .finalizedFeatures()
                .get("share.version");
        if (shareVersion != null && shareVersion.maxVersionLevel() > 0) {
            return Settings.Dispatch.SHARE_GROUP;
        }
        if (wanted != null) {
            throw new UsageException(
                    "This Kafka has no share groups. Take LADING_DISPATCH away from every Lading process, and they use consumer groups.");
        }
        return Settings.Dispatch.CONSUMER_GROUP;
    }

    /** The topic may have been made for a share group, or by the broker itself after it was lost, and Kafka gives each partition to only one member of a consumer group. */
    private void widenForConsumerGroups() {
        if (dispatch != Settings.Dispatch.CONSUMER_GROUP || partitions() > 1) {
            return;
        }
        try {
            administer(client -> client.createPartitions(
                            Map.of(STEP_READY, NewPartitions.increaseTo(CONSUMER_GROUP_PARTITIONS)))
                    .all());
        } catch (LadingException e) {
            // Another process may have been quicker.
            if (e.getCause() instanceof InvalidPartitionsException) {
                return;
            }
            throw e.getCause() instanceof ApiException && !(e.getCause() instanceof RetriableException)
                    ? new UsageException("The topic " + STEP_READY
                            + " has one partition, so only one worker would get steps, and Lading may not widen it. Run: kafka-topics.sh --bootstrap-server "
                            + settings.get(Settings.KAFKA_SERVERS).orElse("") + " --alter --topic " + STEP_READY
                            + " --partitions " + CONSUMER_GROUP_PARTITIONS)
                    : e;
        }
    }

    private int partitions() {
        try {
            return requireNonNull(administer(client ->
                                    client.describeTopics(List.of(STEP_READY)).allTopicNames())
                            .get(STEP_READY))
                    .partitions()
                    .size();
        } catch (LadingException e) {
            // One that has just been made, with enough of them, may not be known to every broker yet.
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return CONSUMER_GROUP_PARTITIONS;
            }
            throw e;
        }
    }

    public void ensureTopics() {
        Set<String> existing = administer(client -> client.listTopics().names());
        Stream.of(
                        topic(
                                STEP_READY,
                                dispatch() == Settings.Dispatch.SHARE_GROUP ? 1 : CONSUMER_GROUP_PARTITIONS,
                                Duration.ofDays(1)),
                        topic(STEP_FINISHED, 1, Duration.ofDays(1)),
                        topic(RUN_OUTCOMES, 1, Duration.ofDays(14)),
                        topic(DEAD_LETTERS, 1, Duration.ofDays(14)))
                .filter(topic -> !existing.contains(topic.name()))
                .forEach(this::create);
        widenForConsumerGroups();
    }

    /** For a topic that a project names. One that exists needs no right to create. */
    public void ensureTopic(String name) {
        if (!administer(client -> client.listTopics().names()).contains(name)) {
            create(topic(name, 1, Duration.ofDays(14)));
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
        admin.close(Duration.ZERO);
    }

    private static NewTopic topic(String name, int partitions, Duration retention) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty())
                .configs(Map.of("retention.ms", String.valueOf(retention.toMillis())));
    }

    private void create(NewTopic topic) {
        try {
            administer(client -> client.createTopics(List.of(topic)).all());
        } catch (LadingException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    /** Random, so that a repeated event may reach another worker than the busy one that has the first. */
    private static String partitionKey() {
        return Integer.toHexString(ThreadLocalRandom.current().nextInt());
    }

    private Map<String, Object> properties(Map<String, Object> defaults) {
        Map<String, Object> properties = new HashMap<>(defaults);
        properties.put("enable.metrics.push", false);
        properties.put("metric.reporters", "");
        properties.putAll(given);
        return properties;
    }

    /** Words a client's failure for the user. */
    public LadingException explain(Exception error) {
        Throwable cause = requireNonNullElse(error.getCause(), error);
        String broker =
                "the Kafka broker at " + settings.get(Settings.KAFKA_SERVERS).orElse("");
        if (cause instanceof TimeoutException || cause instanceof org.apache.kafka.common.errors.TimeoutException) {
            return new LadingException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "Cannot reach " + broker + ": no answer in 10 s.\nCheck that it is up, and check "
                            + Settings.KAFKA_SERVERS + "; without that setting, Lading starts a broker of its own.",
                    cause);
        }
        // A failed handshake or a bad key store says why only in its innermost cause.
        String innermost = requireNonNullElse(ExceptionUtils.getRootCause(cause).getMessage(), "");
        String message = String.valueOf(cause.getMessage());
        return new LadingException(
                ErrorCode.SERVICE_UNAVAILABLE,
                "Cannot use " + broker + ": " + message + (message.contains(innermost) ? "" : ": " + innermost)
                        + "\nCheck " + Settings.KAFKA_SERVERS + " and the other LADING_KAFKA_ settings.",
                cause);
    }
}
