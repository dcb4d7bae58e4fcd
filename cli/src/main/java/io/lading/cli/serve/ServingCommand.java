package io.lading.cli.serve;

import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import java.time.Duration;

/** A process of the cluster, which serves until it is told to stop. */
abstract class ServingCommand extends Subcommand {
    private static final Duration PAUSE = Duration.ofMillis(500);

    abstract void start(Services services);

    void betweenPauses(Services services) {}

    @Override
    public final Integer call() {
        try (Services services = lading().services().logging().withHeadStart()) {
            start(services);
            while (!lading().stop().isRequestedWithin(PAUSE)) {
                betweenPauses(services);
            }
        }
        return 0;
    }
}
