package io.lading.common.control;

import io.lading.common.dag.Definition;
import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Window;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The windows that backfills have yet to start. Each run's trigger key names the run before it, so the command and any number of
 * coordinators can carry one backfill at once, and start each window once.
 */
public final class Backfills {
    /** Keeps a statement under SQL Server's 2,100 parameters. */
    private static final int WINDOWS_PER_STATEMENT = 300;

    private final Database database;
    private final SqlFile sql;
    private final Runs runs;

    /**
     * What was asked for. The same span, parameters and environment give the same name.
     *
     * @param afterRun the last run of that name at the time, or 0
     */
    public record Order(
            String pipeline,
            String name,
            @Nullable String environment,
            Map<String, String> parameters,
            boolean forced,
            long afterRun,
            String triggeredBy) {}

    /**
     * One window.
     *
     * @param place orders it among the others, and is the same whenever the backfill is asked for
     * @param isRefill true if it has run before, and has had no delivery
     */
    public record Turn(int place, boolean isRefill, Window window) {}

    Backfills(Database database, SqlFile sql, Runs runs) {
        this.database = database;
        this.sql = sql;
        this.runs = runs;
    }

    public Optional<Run> latestRun(String pipeline, String name, boolean ofRefills) {
        return runs.latestTriggered(pipeline, keyStart(name, ofRefills));
    }

    /** In the place of what was stored under its name. Coordinators see it only once it is whole. */
    public void store(Order order, List<Turn> turns) {
        database.tryRun(new Batch().add(statement("remove", order)).add(statement("remove-windows", order)));
        // A second copy of the command may be storing the same windows.
        Slices.of(turns, WINDOWS_PER_STATEMENT)
                .forEach(some -> database.tryInsert(new Batch()
                        .add(sql.get("add-windows")
                                .with(
                                        "rows",
                                        Sql.join(
                                                ", ",
                                                some,
                                                turn -> Sql.of(
                                                        "({}, {}, {}, {}, {}, {})",
                                                        order.pipeline(),
                                                        order.name(),
                                                        turn.place(),
                                                        turn.isRefill() ? 1 : 0,
                                                        turn.window().start(),
                                                        turn.window().end()))))));
        if (!turns.isEmpty()) {
            database.tryInsert(new Batch()
                    .add(statement("add", order)
                            .with("environment", order.environment())
                            .with("parameters", Json.write(order.parameters()))
                            .with("forced", order.forced() ? 1 : 0)
                            .with("triggered_by", order.triggeredBy())));
        }
    }

    /** Those that have windows left. */
    public List<Order> all() {
        return database.query(
                sql.get("all"),
                row -> new Order(
                        row.text("pipeline_name"),
                        row.text("backfill_name"),
                        row.textOrNull("environment"),
                        Json.readTextMap(row.text("parameters")),
                        row.flag("forced"),
                        row.count("after_run"),
                        row.text("triggered_by")));
    }

    /** Returns the run that follows this one, whoever has started it. */
    public Run start(Order order, Turn turn, long afterRun, Definition definition, Path folder, Holder holder) {
        Runs.Request request = request(order, turn, afterRun, definition, folder, holder);
        database.tryInsert(submission(
                new Batch().add(sql.get("next-epoch")).guard("backfill", statement("is-stored", order)),
                order,
                turn,
                request));
        Run run = runs.startedBy(request)
                .orElseThrow(() -> new UsageException("The backfill has been dropped at "
                        + definition.pipeline().spell(turn.window())
                        + ". The same command, without --again, goes on from there."));
        if (!turn.window().equals(run.values().window())) {
            throw new UsageException("This backfill is under way already, in run " + run.batchId()
                    + ". Let it end, or cancel that run first.");
        }
        return run;
    }

    /** Starts the next window on the cluster, if the last has completed and the environment is the backfill's. True if it has. */
    public boolean carryOn(Order order, Applied applied) {
        if (!Objects.equals(order.environment(), applied.definition().bundle().environment())) {
            return false;
        }

        Optional<Run> inOrder = latestRun(order.pipeline(), order.name(), false);
        Optional<Run> refill = latestRun(order.pipeline(), order.name(), true);
        Optional<Run> newest = Stream.concat(inOrder.stream(), refill.stream()).max(Comparator.comparing(Run::batchId));
        if (newest.filter(run -> run.status() != RunStatus.COMPLETED).isPresent()) {
            return false;
        }
        // A window that started while the backfill was being stored again may still be listed.
        Sql isLater = newest.filter(run -> run.batchId() > order.afterRun())
                .map(run -> sql.get("is-later")
                        .with("is_refill", newest.equals(refill) ? 1 : 0)
                        .with("window_start", Window.startOf(run.values().window())))
                .orElse(Sql.text("1 = 1"));
        Turn turn = database.first(
                        statement("next-window", order).with("is_later", isLater),
                        row -> new Turn(
                                row.integer("place"),
                                row.flag("is_refill"),
                                new Window(row.instant("window_start"), row.instant("window_end"))))
                .orElse(null);
        Batch batch = new Batch().add(sql.get("next-epoch")).guard("backfill", statement("stands", order));
        if (turn == null) {
            database.tryRun(batch.add(statement("remove", order)).add(statement("remove-windows", order)));
            return false;
        }
        long afterRun = (turn.isRefill() ? refill : inOrder).map(Run::batchId).orElse(0L);
        return database.tryInsert(submission(
                batch,
                order,
                turn,
                request(order, turn, afterRun, applied.definition(), applied.folder(), Holder.CLUSTER)));
    }

    private Batch submission(Batch batch, Order order, Turn turn, Runs.Request request) {
        return batch.add(statement("take-window", order).with("place", turn.place()))
                .add(statement("remove-if-done", order))
                .add(runs.insert(request, UUID.randomUUID()));
    }

    private static String keyStart(String name, boolean ofRefills) {
        return name + (ofRefills ? " refill " : " after ");
    }

    /** The pipeline may have gained a parameter since the backfill was asked for. */
    private static Runs.Request request(
            Order order, Turn turn, long afterRun, Definition definition, Path folder, Holder holder) {
        Map<String, String> parameters = definition.pipeline().defaultParameters();
        parameters.putAll(order.parameters());
        return new Runs.Request(
                definition,
                folder,
                turn.window(),
                parameters,
                Set.of(),
                order.forced(),
                keyStart(order.name(), turn.isRefill()) + afterRun,
                order.triggeredBy(),
                holder);
    }

    private Sql statement(String name, Order order) {
        return sql.get(name)
                .with("is_this", sql.get("is-this"))
                .with("pipeline", order.pipeline())
                .with("name", order.name())
                .with("after_run", order.afterRun());
    }
}
