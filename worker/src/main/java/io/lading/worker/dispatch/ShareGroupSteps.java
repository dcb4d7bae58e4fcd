package io.lading.worker.dispatch;

import io.lading.common.control.Holder;
import io.lading.common.error.LadingException;
import io.lading.common.event.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.config.ConfigResource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A share group on one partition: each event goes to whichever worker asks next, so none waits behind a busy one. */
public final class ShareGroupSteps implements ReadySteps {
    private static final Logger LOG = LoggerFactory.getLogger(ShareGroupSteps.class);

    private final Broker broker;
    private final Holder holder;
    private final String group;
    private final KafkaShareConsumer<String, String> consumer;

    public ShareGroupSteps(Broker broker, Holder holder) {
        this.broker = broker;
        this.holder = holder;
        this.group = broker.group("workers", holder);

        // By default a new group would miss what was sent before its first member joined.
        configureStart(AlterConfigOp.OpType.SET);
        this.consumer = new KafkaShareConsumer<>(broker.shareConsumerProperties(Map.of(
                "group.id",
                group,
                "share.acknowledgement.mode",
                "explicit",
                "share.acquire.mode",
                "record_limit",
                "max.poll.records",
                1,
                // Leaving waits for the last fetch, and an idle worker pays for each.
                "fetch.max.wait.ms",
                holder.isCluster() ? 1000 : 100)));
        consumer.subscribe(List.of(Broker.STEP_READY));
    }

    @Override
    public void poll(Duration longest, Consumer<String> taker) {
        for (ConsumerRecord<String, String> event : consumer.poll(longest)) {
            try {
                taker.accept(event.value());
            } finally {
                consumer.acknowledge(event);
            }
        }
    }

    /** An acknowledgement travels with the next poll, unless that is long in coming. The client's own thread sends heartbeats. */
    @Override
    public void idle() {
        consumer.commitAsync();
    }

    @Override
    public void wakeUp() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        consumer.close(Duration.ofSeconds(2));
        if (!holder.isCluster()) {
            try {
                broker.administer(
                        admin -> admin.deleteShareGroups(List.of(group)).all());
                configureStart(AlterConfigOp.OpType.DELETE);
            } catch (LadingException e) {
                LOG.debug("The group is left for its last member to delete", e);
            }
        }
    }

    private void configureStart(AlterConfigOp.OpType operation) {
        ConfigEntry start = new ConfigEntry("share.auto.offset.reset", "by_duration:PT10S");
        broker.administer(admin -> admin.incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.GROUP, group),
                        List.of(new AlterConfigOp(start, operation))))
                .all());
    }
}
