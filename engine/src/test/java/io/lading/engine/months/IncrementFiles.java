package io.lading.engine.months;

import io.lading.engine.support.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A file for each day, with that day's changes. The target is what its deliveries give, one after another. */
final class IncrementFiles implements Feed {
    private static final int KEYS = 25;

    /** @param isCut whether it ends inside its last row */
    private record Delivery(String name, int day, List<Row> rows, boolean isCut) {
        String text() {
            return isCut ? StringUtils.chop(StringUtils.chop(Inbox.text(rows))) : Inbox.text(rows);
        }

        List<Row> asRead() {
            List<Row> read = new ArrayList<>(rows);
            if (isCut) {
                Row last = read.remove(read.size() - 1);
                read.add(last.saying(StringUtils.chop(last.word())));
            }
            return read;
        }
    }

    /** @param shorter what it has grown from, or null */
    private record Arrival(Delivery delivery, Delivery shorter) {}

    private final Scenario scenario;
    private final Inbox inbox;
    private final Warehouse warehouse;
    private final List<Delivery> timeline = new ArrayList<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    /** What each name was last written with. */
    private final Map<String, String> written = new HashMap<>();

    private final TreeSet<Integer> missingDays = new TreeSet<>();
    private int lastDay;
    private int serial = KEYS;
    private boolean isRefilled;

    IncrementFiles(Scenario scenario, Inbox inbox, Warehouse warehouse) {
        this.scenario = scenario;
        this.inbox = inbox;
        this.warehouse = warehouse;
    }

    @Override
    public String definition() {
        return inbox.definition("p_*.csv", "");
    }

    @Override
    public boolean happen(Event event, int day, SplittableRandom dice, boolean onlyAdds) {
        return switch (event) {
            case FILE_ON_TIME -> send(++lastDay, "", dice, onlyAdds, false);
            case FILE_IN_PARTS ->
                send(++lastDay, "_a", dice, onlyAdds, false) && send(lastDay, "_b", dice, onlyAdds, false);
            case FILE_MISSING -> missingDays.add(++lastDay);
            case FILE_LATE ->
                !onlyAdds && !missingDays.isEmpty() && send(missingDays.pollFirst(), "", dice, false, false);
            case FILE_CUT_OFF ->
                (scenario == Scenario.FILES_APPEND || scenario == Scenario.FILES_MERGE)
                        && send(++lastDay, "", dice, true, true);
            case FILE_TWICE ->
                anyLoaded(dice)
                        .filter(old -> put(dice.nextBoolean() ? old.name() : Inbox.copyOf(old.name()), old.text()))
                        .isPresent();
            case FILE_GROWN ->
                !onlyAdds && toGrow(dice).filter(old -> grow(old, dice)).isPresent();
            case FILE_CORRECTED ->
                !onlyAdds && anyLoaded(dice).filter(old -> correct(old, dice)).isPresent();
            default -> throw new IllegalArgumentException(event.name());
        };
    }

    @Override
    public List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            Delivery shorter = arrival.shorter();
            // No cut goes through a key, so a merge mends the row.
            if (shorter != null && shorter.isCut() && !updates()) {
                doubts.add(new Doubt(
                        "A file has grown from the middle of a row",
                        List.of(shorter.name(), "ended inside line", "--force"),
                        false,
                        () -> {
                            if (warehouse.has("items")) {
                                warehouse.execute("DELETE FROM items WHERE id = "
                                        + shorter.rows()
                                                .get(shorter.rows().size() - 1)
                                                .id());
                            }
                        },
                        Doubt.Next.FORCED_RUN));
            }
            List<Delivery> all = withArrivals();
            if (updates()
                    && all.subList(all.indexOf(arrival.delivery()), all.size()).stream()
                            .anyMatch(this::isGone)) {
                doubts.add(new Doubt(
                        "A late file, and a later one is gone",
                        List.of(arrival.delivery().name() + " has come late", "take the late one away"),
                        false,
                        () -> takeAway(arrival),
                        Doubt.Next.NEW_RUN));
            }
        }
        return doubts;
    }

    @Override
    public List<Row> loaded() {
        List<Delivery> all = withArrivals();
        timeline.clear();
        all.stream().filter(delivery -> !isRefilled || !isGone(delivery)).forEach(timeline::add);
        arrivals.clear();
        isRefilled = false;
        Stream<Row> rows = timeline.stream().flatMap(delivery -> delivery.asRead().stream());
        return scenario.rule == Scenario.Rule.ALL_ROWS
                ? rows.toList()
                : List.copyOf(rows.collect(Collectors.toMap(
                                row -> List.of(row.id(), scenario.rule == Scenario.Rule.EFFECTIVE ? row.day() : 0),
                                row -> row,
                                (first, last) -> updates() ? last : first))
                        .values());
    }

    @Override
    public void targetIsNew(boolean madeByLading) {
        isRefilled = true;
    }

    /** A file has its day's place, a grown one keeps its own, and a correction is the latest word. */
    private List<Delivery> withArrivals() {
        List<Delivery> all = new ArrayList<>(timeline);
        for (Arrival arrival : arrivals) {
            Delivery fresh = arrival.delivery();
            if (arrival.shorter() != null) {
                all.set(all.indexOf(arrival.shorter()), fresh);
            } else if (!updates() || all.stream().anyMatch(other -> other.name().equals(fresh.name()))) {
                all.add(fresh);
            } else {
                all.add(
                        (int) all.stream()
                                .takeWhile(other -> other.day() <= fresh.day())
                                .count(),
                        fresh);
            }
        }
        return all;
    }

    private boolean send(int day, String part, SplittableRandom dice, boolean onlyAdds, boolean isCut) {
        return arrive(new Delivery(Inbox.name(day, part), day, rows(List.of(), day, dice, onlyAdds), isCut), null);
    }

    private boolean grow(Delivery old, SplittableRandom dice) {
        return arrive(new Delivery(old.name(), old.day(), rows(old.rows(), old.day(), dice, false), false), old);
    }

    /** It has the same keys. */
    private boolean correct(Delivery old, SplittableRandom dice) {
        return arrive(
                new Delivery(
                        old.name(),
                        old.day(),
                        old.rows().stream()
                                .map(row -> row.saying(word(row.id(), dice)))
                                .toList(),
                        false),
                null);
    }

    private boolean arrive(Delivery delivery, Delivery shorter) {
        arrivals.add(new Arrival(delivery, shorter));
        return put(delivery.name(), delivery.text());
    }

    private boolean put(String name, String text) {
        written.put(name, text);
        return inbox.put(name, text);
    }

    private void takeAway(Arrival arrival) {
        arrivals.remove(arrival);
        if (arrival.shorter() == null) {
            inbox.remove(arrival.delivery().name());
        } else {
            put(arrival.shorter().name(), arrival.shorter().text());
        }
    }

    /** The last row's key is in no other file, so that no two have the same content by chance. */
    private List<Row> rows(List<Row> before, int day, SplittableRandom dice, boolean onlyAdds) {
        Map<Integer, Row> rows = new LinkedHashMap<>();
        before.forEach(row -> rows.put(row.id(), row));
        for (int left = dice.nextInt(16); left >= 0; left--) {
            int id = onlyAdds || left == 0 ? ++serial : 1 + dice.nextInt(KEYS);
            rows.putIfAbsent(id, new Row(id, word(id, dice), day));
        }
        return List.copyOf(rows.values());
    }

    /** In a history, values often come back. */
    private String word(int id, SplittableRandom dice) {
        return scenario.keepsVersions && id <= KEYS ? "w" + dice.nextInt(3) : "w" + ++serial + "x";
    }

    /** In an append with a key, only the latest file grows: no order could put an older file's rows both first and last. */
    private Optional<Delivery> toGrow(SplittableRandom dice) {
        if (scenario.rule == Scenario.Rule.FIRST_WINS) {
            return timeline.stream().reduce((first, last) -> last).filter(any -> arrivals.isEmpty());
        }
        return untouched().stream().filter(Delivery::isCut).findFirst().or(() -> anyLoaded(dice));
    }

    private Optional<Delivery> anyLoaded(SplittableRandom dice) {
        List<Delivery> some = untouched();
        return some.isEmpty()
                ? Optional.empty()
                : Optional.of(some.get(some.size() - 1 - dice.nextInt(Math.min(5, some.size()))));
    }

    private List<Delivery> untouched() {
        return timeline.stream()
                .filter(old -> old.text().equals(written.get(old.name())))
                .toList();
    }

    private boolean isGone(Delivery delivery) {
        return !inbox.isArchived && !written.containsValue(delivery.text());
    }

    private boolean updates() {
        return scenario.rule == Scenario.Rule.LAST_WINS || scenario.rule == Scenario.Rule.EFFECTIVE;
    }
}
