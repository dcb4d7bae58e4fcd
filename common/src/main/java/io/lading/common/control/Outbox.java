package io.lading.common.control;

import io.lading.common.database.Batch;
import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Messages for others, stored with the change that they tell of and kept until Kafka has them. */
public final class Outbox {
    private final Database database;
    private final SqlFile sql;

    public record Message(String topic, String key, String content) {}

    Outbox(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    /** Ended runs that nobody has been told of, oldest first. The cluster takes up those of other processes too. */
    public List<Run> unannounced(Holder holder) {
        return database.query(
                sql.get("unannounced").with("holder", holder.id()).with("cluster", holder.isCluster() ? 1 : 0),
                Run::read);
    }

    /** False if another coordinator has announced it, or it has been resumed. */
    public boolean announce(Run run, Message outcome) {
        return database.tryRun(new Batch()
                .guard(
                        "run",
                        sql.get("announce")
                                .with("batch_id", run.batchId())
                                .with("uuid", run.uuid())
                                .with("resumes", run.resumes()))
                .add(insert(outcome)));
    }

    /**
     * Hands over some messages in order, and removes each that the sender returns from.
     *
     * @param lease how long a message that was not sent is left alone
     */
    public void send(Consumer<Message> sender, Duration lease) {
        List<Map.Entry<Long, Message>> due = database.query(
                sql.get("oldest"),
                row -> Map.entry(
                        row.count("message_id"),
                        new Message(row.text("topic"), row.text("message_key"), row.text("content"))));
        for (Map.Entry<Long, Message> next : due) {
            // Whoever has the oldest goes on with the rest, which keeps them in order.
            if (database.execute(sql.get("claim")
                            .with("message_id", next.getKey())
                            .with("until", database.dialect().later(lease)))
                    == 0) {
                return;
            }
            sender.accept(next.getValue());
            database.execute(sql.get("remove").with("message_id", next.getKey()));
        }
    }

    Sql insert(Message message) {
        return sql.get("add")
                .with("topic", message.topic())
                .with("key", message.key())
                .with("content", message.content());
    }
}
