package io.lading.server.api;

import io.lading.server.http.Route;
import io.lading.server.query.WarehouseTables;
import java.util.List;

/** The tables that the applied pipelines write. */
record TableRoutes(Backend backend) {

    List<Route> routes() {
        return List.of(Route.get(
                        "/tables",
                        "When each table was last loaded and proven, what is wrong with it, what feeds it and what it feeds")
                .paged(WarehouseTables.TableView.class, request -> request.paging()
                        .of(WarehouseTables.read(backend.store(), backend.connections()))));
    }
}
