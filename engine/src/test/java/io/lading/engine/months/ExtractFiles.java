package io.lading.engine.months;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Each day's file holds the whole table. The target is the extract with the latest date. */
final class ExtractFiles implements Feed {
    private final Inbox inbox;
    private final TreeSet<Integer> missingDays = new TreeSet<>();
    private Map<String, List<Row>> latest = Map.of();
    private List<Row> table;
    private List<Row> target = List.of();
    private int lastDay;
    private int latestDay;
    private int serial;
    private boolean isCutOff;

    ExtractFiles(Inbox inbox) {
        this.inbox = inbox;
        this.table = Stream.generate(this::newRow).limit(110).toList();
    }

    @Override
    public String definition() {
        return inbox.definition("p_*.csv", "");
    }

    @Override
    public boolean happen(Event event, int day, SplittableRandom dice, boolean onlyAdds) {
        return switch (event) {
            case FILE_ON_TIME -> send(++lastDay, change(dice), 1);
            case FILE_IN_PARTS -> send(++lastDay, change(dice), 2);
            case FILE_MISSING -> missingDays.add(++lastDay);
            case FILE_LATE ->
                !missingDays.isEmpty()
                        && missingDays.first() < latestDay
                        && inbox.put(
                                Inbox.name(missingDays.pollFirst(), ""),
                                Inbox.text(
                                        Stream.generate(this::newRow).limit(100).toList()));
            case FILE_TWICE ->
                !latest.isEmpty()
                        && latest.entrySet().stream()
                                .allMatch(part -> inbox.put(
                                        isLoaded() && dice.nextBoolean() ? Inbox.copyOf(part.getKey()) : part.getKey(),
                                        Inbox.text(part.getValue())));
            case FILE_CORRECTED -> latest.size() == 1 && send(latestDay, change(dice), 1);
            case FILE_GROWN -> latest.size() == 1 && send(latestDay, grow(), 1);
            case FILE_CUT_OFF -> !onlyAdds && cutOff(dice);
            default -> throw new IllegalArgumentException(event.name());
        };
    }

    @Override
    public List<Doubt> doubts() {
        return isCutOff && target.size() >= 100
                ? List.of(new Doubt(
                        "An extract is cut off",
                        List.of("max_deleted"),
                        true,
                        () -> send(latestDay, table, 1),
                        Doubt.Next.RESUME))
                : List.of();
    }

    @Override
    public List<Row> loaded() {
        target = rows();
        return target;
    }

    @Override
    public void targetIsNew(boolean madeByLading) {
        target = List.of();
    }

    private boolean isLoaded() {
        return target.equals(rows());
    }

    private List<Row> rows() {
        return latest.values().stream().flatMap(List::stream).toList();
    }

    private boolean send(int day, List<Row> rows, int parts) {
        latest = new TreeMap<>(
                parts == 1
                        ? Map.of(Inbox.name(day, ""), rows)
                        : Map.of(
                                Inbox.name(day, "_a"),
                                rows.subList(0, 60),
                                Inbox.name(day, "_b"),
                                rows.subList(60, rows.size())));
        latestDay = day;
        isCutOff = rows.size() < table.size();
        latest.forEach((name, part) -> inbox.put(name, Inbox.text(part)));
        return true;
    }

    private boolean cutOff(SplittableRandom dice) {
        return send(++lastDay, change(dice).subList(0, 1 + dice.nextInt(30)), 1);
    }

    /** One row goes, one changes and one comes. The first always changes. */
    private List<Row> change(SplittableRandom dice) {
        List<Row> rows = new ArrayList<>(table);
        rows.remove(dice.nextInt(rows.size()));
        rows.set(0, rows.get(0).saying("w" + ++serial));
        table = rows;
        return grow();
    }

    private List<Row> grow() {
        table = Stream.concat(table.stream(), Stream.of(newRow())).toList();
        return table;
    }

    private Row newRow() {
        return new Row(++serial, "w" + serial, 1);
    }
}
