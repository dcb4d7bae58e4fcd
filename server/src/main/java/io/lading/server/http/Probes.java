package io.lading.server.http;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.lading.common.control.Membership;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;

/** Metrics, liveness and readiness, by their paths. */
public final class Probes {
    private final List<Membership> members;
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private volatile boolean started;

    public Probes(List<Membership> members, CompositeMeterRegistry meters) {
        this.members = members;
        meters.add(registry);
        new JvmMemoryMetrics().bindTo(registry);
    }

    public void started() {
        started = true;
    }

    public Map<String, Handler> handlers() {
        return Map.of(
                "/metrics",
                this::scrape,
                "/health/live",
                context -> answer(context, members.stream().allMatch(Membership::isAlive)),
                "/health/ready",
                context -> answer(context, started && members.stream().allMatch(Membership::isReady)));
    }

    private void scrape(Context context) {
        members.forEach(Membership::measure);
        context.contentType("text/plain; version=0.0.4; charset=utf-8").result(registry.scrape());
    }

    private static void answer(Context context, boolean healthy) {
        context.status(healthy ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE).result(healthy ? "yes\n" : "no\n");
    }
}
