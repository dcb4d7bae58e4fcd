package io.lading.common.control;

import io.lading.common.database.Database;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The coordinators and workers that are alive, each under a lease on the database's clock. */
public final class Nodes {
    private static final String HOST = hostName();

    private final Database database;
    private final SqlFile sql;

    /** A coordinator, if it has no slots, or a worker. */
    public record Member(String id, String name, Holder holder, int slots) {
        public static Member of(String label, Holder holder, int slots) {
            return new Member(
                    UUID.randomUUID().toString(),
                    HOST + ":" + ProcessHandle.current().pid() + ":" + label,
                    holder,
                    slots);
        }

        public static int slotsOf(Holder holder, List<Member> members) {
            return members.stream()
                    .filter(member -> member.holder().equals(holder))
                    .mapToInt(Member::slots)
                    .sum();
        }

        public boolean isCoordinator() {
            return slots == 0;
        }

        private boolean isDeadProcessHere() {
            Matcher here = Pattern.compile(Pattern.quote(HOST) + ":(\\d+):.*").matcher(name);
            return here.matches()
                    && ProcessHandle.of(Long.parseLong(here.group(1))).isEmpty();
        }
    }

    Nodes(Database database, SqlFile sql) {
        this.database = database;
        this.sql = sql;
    }

    public void renew(Member member, Duration lease) {
        UnaryOperator<Sql> fill = statement -> statement
                .with("node_id", member.id())
                .with("expiry", database.dialect().later(lease));
        if (database.execute(fill.apply(sql.get("renew-node"))) == 0) {
            database.execute(fill.apply(sql.get("add-node"))
                    .with("name", member.name())
                    .with("holder", member.holder().id())
                    .with("slots", member.slots()));
        }
    }

    public void leave(Member member) {
        database.execute(sql.get("remove-node").with("node_id", member.id()));
    }

    public List<Member> alive() {
        return database.query(
                sql.get("live-nodes"),
                row -> new Member(
                        row.text("node_id"),
                        row.text("node_name"),
                        new Holder(row.text("holder")),
                        row.integer("slots")));
    }

    /** Those that draining workers are finishing, on slots that are no longer counted. */
    public int stepsOfLeavers(Holder holder) {
        return database.first(sql.get("steps-of-leavers").with("holder", holder.id()), row -> row.integer("n"))
                .orElseThrow();
    }

    public boolean hasCoordinator(Holder holder) {
        return alive().stream()
                .anyMatch(member -> member.isCoordinator() && member.holder().equals(holder));
    }

    /** Spares the wait for the leases of processes that have died on this machine. Ending a lease early is always safe. */
    public void expireDeadProcessesHere() {
        for (Member member : alive()) {
            if (member.isDeadProcessHere()) {
                database.execute(sql.get("expire-attempts").with("worker", member.name()));
                leave(member);
            }
        }
        database.execute(
                sql.get("remove-old-nodes").with("long_ago", database.dialect().later(Duration.ofDays(-1))));
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "host-" + UUID.randomUUID();
        }
    }
}
