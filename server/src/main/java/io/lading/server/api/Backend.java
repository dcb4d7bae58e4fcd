package io.lading.server.api;

import io.javalin.http.HttpStatus;
import io.lading.common.connection.Connections;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Membership;
import io.lading.common.control.Run;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Suggestions;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.LoadEngine;
import io.lading.server.http.Refusal;
import io.lading.server.http.Request;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the API's routes work on. */
public final class Backend {
    private record Opened(ControlStore store, Ledgers ledgers, LoadEngine engine, List<Membership> members) {}

    private final Clock clock;
    private volatile @Nullable Opened opened;

    public Backend(Clock clock) {
        this.clock = clock;
    }

    /** Until this, the routes answer that the process is starting. */
    public void open(ControlStore store, Ledgers ledgers, LoadEngine engine, List<Membership> members) {
        opened = new Opened(store, ledgers, engine, members);
    }

    Clock clock() {
        return clock;
    }

    ControlStore store() {
        return opened().store();
    }

    /** Tells this process's coordinator that runs have changed. */
    void wake() {
        opened().members().forEach(Membership::wake);
    }

    Ledgers ledgers() {
        return opened().ledgers();
    }

    LoadEngine engine() {
        return opened().engine();
    }

    Connections connections() {
        return ledgers().connections();
    }

    Run run(Request request) {
        return run(request.path("run"));
    }

    Run run(String id) {
        return store().runs()
                .find(Request.number("run", id))
                .orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, "There is no run " + id + "."));
    }

    /** The one that the query names, or else all. */
    List<Applied> pipelines(Request request) {
        return request.text("pipeline").map(name -> List.of(pipeline(name))).orElseGet(store().pipelines()::applied);
    }

    Applied pipeline(Request request) {
        return pipeline(request.path("pipeline"));
    }

    Applied pipeline(String name) {
        List<Applied> all = store().pipelines().applied();
        return all.stream()
                .filter(applied -> applied.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        HttpStatus.NOT_FOUND,
                        "No pipeline '" + name + "' is applied"
                                + Suggestions.nearest(
                                        name, all.stream().map(Applied::name).toList())));
    }

    private Opened opened() {
        return Optional.ofNullable(opened)
                .orElseThrow(() -> new LadingException(ErrorCode.SERVICE_UNAVAILABLE, "The coordinator is starting."));
    }
}
