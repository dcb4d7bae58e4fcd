package io.lading.coordinator.alert;

import io.github.resilience4j.core.IntervalFunction;
import io.lading.common.concurrent.Background;
import io.lading.common.control.Alerts;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.dag.Definition;
import io.lading.common.definition.AlertRoutes;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends stored alerts until each route has taken them, and tells outside monitors that it is doing so. For one thread. */
public final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final Duration TO_SEND = Duration.ofMinutes(2);
    private static final Duration LONGEST_HOLD = Duration.ofHours(1);
    private static final Duration BETWEEN_HEARTBEATS = Duration.ofMinutes(1);
    private static final Duration UNSENT_TOO_LONG = Duration.ofMinutes(15);
    private static final IntervalFunction BACKOFF =
            IntervalFunction.ofExponentialBackoff(Duration.ofSeconds(2), 2, Duration.ofMinutes(5));

    private final ControlStore store;
    private final Settings settings;
    private final WebCalls web;
    private final Clock clock;
    /** Until when a receiver has asked to be left alone. */
    private final Map<AlertRoutes.Route, Instant> holds = new HashMap<>();

    private final Map<String, Instant> heartbeats = new HashMap<>();

    public Courier(ControlStore store, Settings settings, Clock clock) {
        this.clock = clock;
        this.web = new WebCalls(settings, clock);
        this.store = store;
        this.settings = settings;
    }

    public void deliver() {
        Alerts alerts = store.alerts();
        // A route that is down gets one try in a round, so that it does not hold up the others.
        Set<AlertRoutes.Route> down = new HashSet<>();
        holds.values().removeIf(end -> end.isBefore(clock.instant()));
        List<Alerts.Delivery> due = alerts.due();
        List<Applied> pipelines = due.isEmpty() ? List.of() : store.pipelines().applied();
        for (Alerts.Delivery delivery : due) {
            Alerts.Raised alert = delivery.alert();
            // Today's routes, so that correcting one gets the alert through.
            Optional<Applied> applied = pipelines.stream()
                    .filter(each -> each.name().equals(alert.pipeline()))
                    .findFirst();
            Definition definition = applied.map(Applied::definition)
                    .orElseGet(() -> store.versions().get(alert.versionHash()));
            AlertRoutes.Route route =
                    definition.resources().alerts().of(definition.pipeline()).get(delivery.route());
            if (route == null) {
                alerts.drop(delivery);
            } else if (!down.contains(route) && !holds.containsKey(route) && alerts.claim(delivery, TO_SEND)) {
                try {
                    send(
                            route,
                            new Notice(alert, definition.pipeline()),
                            applied.map(Applied::folder).orElse(alert.folder()));
                } catch (LadingException e) {
                    down.add(route);
                    LOG.warn(
                            "An alert for {} was not delivered to {}, and is kept: {}",
                            alert.pipeline(),
                            delivery.route(),
                            e.getMessage());
                    Duration asked = e instanceof WebCalls.Throttled throttled
                            ? ObjectUtils.min(throttled.pause(), LONGEST_HOLD)
                            : Duration.ZERO;
                    if (!asked.isZero()) {
                        holds.put(route, clock.instant().plus(asked));
                    }
                    alerts.failed(
                            delivery,
                            e.getMessage(),
                            ObjectUtils.max(asked, Duration.ofMillis(BACKOFF.apply(delivery.attempts() + 1))));
                    continue;
                }
                alerts.delivered(delivery);
            }
        }
    }

    /** To be called after a round of deliveries, so that the beat stops when they do. It also stops while they keep failing. */
    public void beat() {
        for (Applied applied : store.pipelines().applied()) {
            String url = applied.definition().resources().alerts().heartbeat();
            if (url != null
                    && heartbeats
                            .getOrDefault(url, Instant.EPOCH)
                            .plus(BETWEEN_HEARTBEATS)
                            .isBefore(applied.now())) {
                heartbeats.put(url, applied.now());
                if (store.overview().problems().stream()
                        .noneMatch(open -> open.problem().equals("UNSENT_ALERT")
                                && open.since().plus(UNSENT_TOO_LONG).isBefore(applied.now()))) {
                    Background.attempt("The heartbeat", () -> web.get(settings.resolveSecret(url, applied.folder())));
                }
            }
        }
    }

    private void send(AlertRoutes.Route route, Notice notice, Path folder) {
        if (route instanceof AlertRoutes.ByMail mail) {
            Mail.send(mail, notice, text -> settings.resolve(text, folder), web::send);
        } else {
            AlertRoutes.Webhook webhook = ((AlertRoutes.ByWebhook) route).webhook();
            web.post(
                    settings.resolveSecret(webhook.url(), folder),
                    notice.json(webhook.format()),
                    notice.alert().incident());
        }
    }
}
