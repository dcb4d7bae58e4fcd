package io.lading.cli.serve;

import io.lading.cli.output.LogLines;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Membership;
import io.lading.common.settings.Settings;
import io.lading.server.api.Backend;
import io.lading.server.api.Routes;
import io.lading.server.http.Probes;
import io.lading.server.http.WebServer;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A process of the cluster, which serves until it is told to stop. */
abstract class ServingCommand extends Subcommand {
    private static final Logger LOG = LoggerFactory.getLogger(ServingCommand.class);
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** Returns what is then ready, as in "The worker". */
    abstract String start(Services services);

    void betweenPauses(Services services) {}

    boolean servesPage() {
        return true;
    }

    boolean logsJsonByDefault() {
        return true;
    }

    @Override
    public final Integer call() {
        try (Services services = lading().services().lasting().withHeadStart()) {
            Settings settings = services.settings();
            LogLines.serve(settings, logsJsonByDefault());
            lading().stop().allow(settings.drain());
            Probes probes = new Probes(services.members(), services.meters());
            Backend backend = new Backend(services.clock());
            WebServer server = new WebServer(
                    settings,
                    lading().folder(),
                    services.clock(),
                    probes.handlers(),
                    servesPage() ? Routes.of(backend) : List.of());
            services.onClose(server::close);
            String what = start(services);
            if (servesPage()) {
                services.open(backend);
                LOG.info("The page is at {}/", server.address());
            }
            probes.started();
            LOG.info("{} is ready. Its metrics are at {}/metrics", what, server.address());
            while (!lading().stop().isRequestedWithin(PAUSE)) {
                for (Membership member : services.members()) {
                    member.reasonToEnd().ifPresent(reason -> {
                        throw reason;
                    });
                }
                betweenPauses(services);
            }
            LOG.info("{} is stopping.", what);
        }
        return lading().stop().hasFailed() ? 1 : 0;
    }
}
