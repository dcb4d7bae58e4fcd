package io.lading.coordinator.openlineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.LineageBacklog;
import io.lading.common.control.Outbox;
import io.lading.common.control.Run;
import io.lading.common.definition.LineageReceiver;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.event.Broker;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import io.openlineage.client.transports.ApiKeyTokenProvider;
import io.openlineage.client.transports.HttpConfig;
import io.openlineage.client.transports.HttpTransport;
import io.openlineage.client.transports.HttpTransportResponseException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends runs' OpenLineage events, at least once. Runs never wait for it. */
public record LineageCourier(ControlStore store, Broker broker, Settings settings) {
    private static final Logger LOG = LoggerFactory.getLogger(LineageCourier.class);
    private static final Duration TO_SEND = Duration.ofMinutes(5);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);
    private static final Duration GIVEN_UP_AFTER = Duration.ofDays(7);

    public void deliver() {
        LineageBacklog backlog = store.lineageBacklog();
        List<LineageBacklog.Untold> due = backlog.due();
        List<Applied> pipelines = due.isEmpty() ? List.of() : store.pipelines().applied();
        // A receiver that is down gets one try in a round.
        Set<LineageReceiver> down = new HashSet<>();
        for (LineageBacklog.Untold untold : due) {
            Run run = untold.run();
            // Today's receiver, so that correcting its address gets the events through.
            LineageReceiver receiver = pipelines.stream()
                    .filter(applied -> applied.name().equals(run.pipeline()))
                    .findFirst()
                    .map(Applied::definition)
                    .orElseGet(() -> store.versions().get(run.versionHash()))
                    .resources()
                    .openLineage();
            if (receiver == null) {
                backlog.told(run);
            } else if (run.completedAt() != null
                    && run.completedAt().plus(GIVEN_UP_AFTER).isBefore(untold.now())) {
                LOG.warn("The OpenLineage events of run {} are given up, after 7 days", run.batchId());
                backlog.told(run);
            } else if (down.contains(receiver)) {
                backlog.postpone(run, AFTER_FAILURE);
            } else if ((receiver.topic() == null || broker.reachesOthers()) && backlog.claim(run, TO_SEND)) {
                try {
                    List<OpenLineage.RunEvent> events = new RunEvents(store, untold, receiver, settings).untold();
                    down.add(receiver);
                    send(receiver, run, events);
                    down.remove(receiver);
                    backlog.told(run);
                } catch (LadingException e) {
                    // One that answers may take other runs' events.
                    if (e.getCause() instanceof HttpTransportResponseException) {
                        down.remove(receiver);
                    }
                    LOG.warn(
                            "The OpenLineage events of run {} were not delivered, and are kept: {}",
                            run.batchId(),
                            e.getMessage());
                    backlog.postpone(run, AFTER_FAILURE);
                }
            }
        }
    }

    private void send(LineageReceiver receiver, Run run, List<OpenLineage.RunEvent> events) {
        String topic = receiver.topic();
        if (topic == null) {
            post(receiver, run.projectFolder(), events);
            return;
        }
        broker.ensureTopic(topic);
        events.forEach(
                event -> broker.send(new Outbox.Message(topic, run.pipeline(), OpenLineageClientUtils.toJson(event))));
    }

    private void post(LineageReceiver receiver, Path folder, List<OpenLineage.RunEvent> events) {
        HttpConfig config = new HttpConfig();
        if (receiver.apiKey() != null) {
            ApiKeyTokenProvider key = new ApiKeyTokenProvider();
            key.setApiKey(Secrets.remember(settings.resolve(receiver.apiKey(), folder)));
            config.setAuth(key);
        }
        try {
            config.setUrl(URI.create(settings.resolveSecret(requireNonNull(receiver.url()), folder)));
            try (HttpTransport transport = new HttpTransport(config)) {
                events.forEach(transport::emit);
            }
        } catch (Exception e) {
            throw new LadingException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()),
                    e);
        }
    }
}
