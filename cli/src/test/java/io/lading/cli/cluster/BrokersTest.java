package io.lading.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.cli.support.Topics;
import io.lading.common.control.AttemptKey;
import io.lading.common.control.Holder;
import io.lading.common.event.Broker;
import io.lading.common.settings.Settings;
import io.lading.embedded.EmbeddedKafka;
import io.lading.embedded.StateFolder;
import io.lading.engine.support.ProjectFolder;
import io.lading.engine.support.Waits;
import io.lading.worker.dispatch.ReadySteps;
import io.lading.worker.dispatch.StepGroups;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.FeatureUpdate;
import org.apache.kafka.clients.admin.UpdateFeaturesOptions;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Brokers and settings other than the usual. */
class BrokersTest {

    @TempDir
    Path folder;

    @Test
    void aConsumerGroupGetsEventsAgainAfterItsTopicHasComeBackSmaller(@TempDir Path folder) {
        try (EmbeddedKafka kafka = new EmbeddedKafka(StateFolder.of(folder), 0);
                Broker broker = new Broker(
                        new Settings(kafka.settings()).with(Map.of("LADING_DISPATCH", "consumer-group")),
                        folder,
                        "store");
                ReadySteps group = StepGroups.join(broker, Holder.CLUSTER)) {
            for (String step : List.of("before", "after")) {
                List<AttemptKey> taken = new ArrayList<>();
                Waits.patiently().until(() -> {
                    broker.publish(Broker.STEP_READY, List.of(new AttemptKey(1, step, 1)));
                    group.poll(Duration.ofMillis(100), event -> taken.addAll(broker.read(event)));
                    return taken.stream().filter(key -> key.step().equals(step)).count() > 10;
                });
                new Topics(kafka.settings().get(Settings.KAFKA_SERVERS)).deleteAll();
            }
        }
    }

    @Test
    void withoutShareGroupsEveryProcessTakesAConsumerGroupWithRoomForManyWorkers() {
        try (EmbeddedKafka kafka = new EmbeddedKafka(StateFolder.of(folder), 0)) {
            Settings settings = new ProjectFolder(folder)
                    .settings()
                    .with(kafka.settings())
                    .with(Map.of(
                            "LADING_KAFKA_REQUEST_TIMEOUT_MS",
                            "60000",
                            "LADING_KAFKA_AUTO_OFFSET_RESET",
                            "earliest",
                            "LADING_KAFKA_HEARTBEAT_INTERVAL_MS",
                            "1000"));
            try (Broker broker = new Broker(settings, folder, "store")) {
                assertThat(broker.dispatch()).isEqualTo(Settings.Dispatch.SHARE_GROUP);
                StepGroups.probe(broker);
                broker.administer(admin -> admin.updateFeatures(
                                Map.of(
                                        "share.version",
                                        new FeatureUpdate((short) 0, FeatureUpdate.UpgradeType.SAFE_DOWNGRADE)),
                                new UpdateFeaturesOptions())
                        .all());
                Waits.patiently().until(() -> !broker.administer(
                                admin -> admin.describeFeatures().featureMetadata())
                        .finalizedFeatures()
                        .containsKey("share.version"));
            }
            assertThatThrownBy(
                            () -> new Broker(settings.with(Map.of("LADING_DISPATCH", "share-group")), folder, "store"))
                    .hasMessageContaining("has no share groups");
            try (Broker broker = new Broker(settings, folder, "store")) {
                assertThat(broker.dispatch()).isEqualTo(Settings.Dispatch.CONSUMER_GROUP);
                Waits.patiently().untilAsserted(() -> assertThat(
                                broker.administer(admin -> admin.describeTopics(List.of(Broker.STEP_READY))
                                                .allTopicNames())
                                        .get(Broker.STEP_READY)
                                        .partitions())
                        .hasSize(32));
                StepGroups.probe(broker);
                broker.administer(admin -> admin.incrementalAlterConfigs(Map.of(
                                new ConfigResource(ConfigResource.Type.TOPIC, Broker.STEP_READY),
                                List.of(new AlterConfigOp(
                                        new ConfigEntry("max.message.bytes", "10"), AlterConfigOp.OpType.SET))))
                        .all());
                Waits.patiently().untilAsserted(() -> assertThatThrownBy(() -> StepGroups.probe(broker))
                        .hasMessageContaining("Cannot use the Kafka broker"));
            }
        }
    }
}
