package io.lading.common.control;

import static java.util.stream.Collectors.joining;

import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Window;
import io.lading.common.text.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Stores the news that asks for runs, and turns it into runs, each exactly once. */
public final class Signals {
    /** Keeps a batch under SQL Server's 2,100 parameters. */
    public static final int MOST_AT_ONCE = 100;

    private static final int LONGEST_DESCRIPTION = 400;

    private final Database database;
    private final SqlFile sql;
    private final Runs runs;
    private final Outbox outbox;
    private final String store;

    /** One pipeline's place in one partition. A topic that is made anew has another id. */
    public record Place(String pipeline, String topic, String topicId, int partition) {}

    /** Without {@code repeatsWithin}, the same identity is a repeat however late it comes. */
    public record Message(Signal signal, @Nullable Duration repeatsWithin) {}

    Signals(Database database, SqlFile sql, Runs runs, Outbox outbox, String store) {
        this.database = database;
        this.sql = sql;
        this.runs = runs;
        this.outbox = outbox;
        this.store = store;
    }

    /** Repeats are passed over. False if another process has just added one, so that the caller has to try again. */
    public boolean add(String pipeline, List<Signal> signals) {
        return Slices.of(signals, MOST_AT_ONCE).stream().allMatch(some -> {
            Batch batch = new Batch();
            some.forEach(signal -> batch.add(insert(pipeline, signal, Signal.Status.WAITING)));
            return database.tryInsert(batch);
        });
    }

    /** False if another coordinator has dealt with them. They are in order. */
    public boolean addSlots(Applied applied, Map<Signal, Signal.Status> slots, Instant through, Instant onTimeThrough) {
        Batch batch = new Batch()
                .guard(
                        "turn",
                        sql.get("take-turn")
                                .with("pipeline", applied.name())
                                .with("turn", applied.scheduleTurn())
                                .with("through", through)
                                .with("on_time", onTimeThrough));
        slots.forEach((slot, status) -> batch.add(insert(applied.name(), slot, status)));
        return database.tryInsert(batch);
    }

    /** The next offset to read at each place. */
    public Map<Place, Long> offsets() {
        return database
                .query(
                        sql.get("offsets"),
                        row -> Map.entry(
                                new Place(
                                        row.text("pipeline_name"),
                                        row.text("topic"),
                                        row.text("topic_id"),
                                        row.integer("partition_number")),
                                row.count("next_offset")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** False if another coordinator has begun there. */
    public boolean begin(Place place, long offset) {
        return database.tryInsert(new Batch().add(at(place, "add-offset").with("next", offset)));
    }

    /** Stores what the messages between two offsets came to. False if another coordinator has read them. */
    public boolean addMessages(
            Place place, long from, long next, List<Message> messages, List<Outbox.Message> deadLetters) {
        Batch batch = new Batch()
                .guard("offset", at(place, "move-offset").with("from", from).with("next", next));
        for (Message message : messages) {
            Signal signal = message.signal();
            if (message.repeatsWithin() != null) {
                batch.add(sql.get("free-key")
                        .with("pipeline", place.pipeline())
                        .with("key", signal.key())
                        .with("before", signal.occurredAt().minus(message.repeatsWithin())));
            }
            batch.add(insert(place.pipeline(), signal, Signal.Status.WAITING));
        }
        deadLetters.forEach(letter -> batch.add(outbox.insert(letter)));
        return database.tryInsert(batch);
    }

    /** The pipelines that have waiting news, and no run that has not ended. */
    public List<String> idleWithNews() {
        return database.query(sql.get("idle-with-news"), row -> row.text("pipeline_name"));
    }

    /** The oldest thousand, in order. */
    public List<Signal.Waiting> waiting(String pipeline, String cause) {
        return database.query(
                sql.get("waiting").with("pipeline", pipeline).with("cause", cause),
                row -> new Signal.Waiting(
                        row.count("signal_id"),
                        new Signal(
                                cause,
                                row.text("event_key"),
                                row.text("description"),
                                Window.orNull(row.instantOrNull("window_start"), row.instantOrNull("window_end")),
                                Json.readTextMap(row.text("parameters")),
                                row.instant("occurred_at")),
                        row.instant("received_at")));
    }

    /** Submits the one run for this news. False if another coordinator has, or the pipeline has been paused or got another run. */
    public boolean start(
            Applied applied, List<Signal.Waiting> news, @Nullable Window window, Map<String, String> parameters) {
        String key = "signal " + news.get(0).id();
        String description =
                news.get(0).signal().description() + (news.size() > 1 ? " and " + (news.size() - 1) + " more" : "");
        // The same news gives the same run, so the ledger still knows it after a restore of this store.
        UUID uuid = UUID.nameUUIDFromBytes(news.stream()
                .map(each -> each.signal().lastingIdentity())
                .collect(joining(" ", store + applied.name(), ""))
                .getBytes(StandardCharsets.UTF_8));
        Runs.Request request = new Runs.Request(
                applied.definition(),
                applied.folder(),
                window,
                parameters,
                Set.of(),
                false,
                key,
                storable(description),
                Holder.CLUSTER);
        Batch batch = new Batch().add(sql.get("next-epoch"));
        news.forEach(each -> batch.guard(
                "signal",
                sql.get("start")
                        .with("signal_id", Sql.number(each.id()))
                        .with("trigger_key", Sql.text("'" + key + "'"))));
        return database.tryInsert(batch.add(runs.insert(request, uuid)));
    }

    /** True if a person's run has since done what the news asked for, so that it waits no longer. */
    public boolean settleByManualRun(Signal.Waiting news) {
        return database.execute(sql.get("settle")
                        .with("later_run", sql.get("later-manual-run"))
                        .with("signal_id", news.id()))
                > 0;
    }

    private Sql insert(String pipeline, Signal signal, Signal.Status status) {
        return sql.get("add")
                .with("pipeline", pipeline)
                .with("cause", signal.cause())
                .with("key", signal.key())
                .with("description", storable(signal.description()))
                .with("status", status)
                .with("window_start", Window.startOf(signal.window()))
                .with("window_end", Window.endOf(signal.window()))
                .with("parameters", Json.write(signal.parameters()))
                .with("occurred_at", signal.occurredAt());
    }

    private Sql at(Place place, String statement) {
        return sql.get(statement)
                .with("pipeline", place.pipeline())
                .with("topic", place.topic())
                .with("topic_id", place.topicId())
                .with("partition", place.partition());
    }

    private static String storable(String description) {
        return StringUtils.abbreviate(description.replaceAll("[\\p{Cc}\\p{Cs}]", " "), LONGEST_DESCRIPTION);
    }
}
