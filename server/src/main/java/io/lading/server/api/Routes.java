package io.lading.server.api;

import io.lading.server.http.Route;
import java.util.List;
import java.util.stream.Stream;

/** The whole API. */
public final class Routes {
    private Routes() {}

    public static List<Route> of(Backend backend) {
        return Stream.of(
                        new ClusterRoutes(backend).routes(),
                        new PipelineRoutes(backend).routes(),
                        new RunRoutes(backend).routes(),
                        new TableRoutes(backend).routes(),
                        new DeliveryRoutes(backend).routes(),
                        new RunActionRoutes(backend).routes(),
                        new ProofRoutes(backend).routes(),
                        new RejectRoutes(backend).routes(),
                        new LineageRoutes(backend).routes())
                .flatMap(List::stream)
                .toList();
    }
}
