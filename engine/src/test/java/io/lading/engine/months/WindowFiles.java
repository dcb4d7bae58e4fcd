package io.lading.engine.months;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Files for windows of six days. A window whose files have changed is run again. */
final class WindowFiles implements Feed {
    private static final int DAYS = 6;

    private final Inbox inbox;
    /** What the sender means by a further file. Lading is told only when it asks. */
    private final boolean sendsParts;
    /** By a window's first day. */
    private final TreeMap<Integer, Map<String, List<Row>>> sent = new TreeMap<>();

    private final Map<Integer, List<Row>> target = new TreeMap<>();
    private final TreeSet<Integer> due = new TreeSet<>();
    private final Map<Integer, Doubt> cutOff = new TreeMap<>();
    private String pick = "";
    private boolean hasFurtherFile;
    private int current = 1;
    private int serial;

    WindowFiles(Inbox inbox, SplittableRandom dice) {
        this.inbox = inbox;
        this.sendsParts = dice.nextBoolean();
    }

    @Override
    public String definition() {
        return inbox.definition("p_{window_start:yyyyMMdd}*.csv", pick);
    }

    @Override
    public boolean happen(Event event, int day, SplittableRandom dice, boolean onlyAdds) {
        current = day - (day - 1) % DAYS;
        int any = 1 + DAYS * dice.nextInt(current / DAYS + 1);
        boolean isLoaded = target.containsKey(any) && !due.contains(any);
        return switch (event) {
            case FILE_ON_TIME ->
                !sent.containsKey(current) && dice.nextInt(4) == 0 && send(current, "", rows(current, 105));
            case FILE_MISSING -> !sent.containsKey(current);
            case FILE_LATE -> any < current && !sent.containsKey(any) && send(any, "", rows(any, 105));
            case FILE_IN_PARTS -> isLoaded && sendFurther(any);
            case FILE_TWICE -> isLoaded && resend(any, rows -> rows);
            case FILE_CORRECTED -> isLoaded && resend(any, rows -> rows(any, rows.size()));
            case FILE_GROWN ->
                isLoaded
                        && resend(any, rows -> Stream.concat(rows.stream(), rows(any, 3).stream())
                                .toList());
            case FILE_CUT_OFF -> isLoaded && !onlyAdds && cutOff(any);
            default -> throw new IllegalArgumentException(event.name());
        };
    }

    @Override
    public List<List<String>> runs() {
        return (due.isEmpty() ? Set.of(current) : due)
                .stream()
                        .map(first -> List.of("--from", Row.date(first), "--to", Row.date(first + DAYS)))
                        .toList();
    }

    @Override
    public List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>(cutOff.values());
        if (hasFurtherFile && pick.isEmpty()) {
            doubts.add(new Doubt(
                    "A further file for a loaded window",
                    List.of("pick: all", "pick: newest"),
                    true,
                    () -> pick = ", pick: " + (sendsParts ? "all" : "newest"),
                    Doubt.Next.RESUME));
        }
        return doubts;
    }

    @Override
    public List<Row> loaded() {
        sent.forEach((first, parts) ->
                target.put(first, parts.values().stream().flatMap(List::stream).toList()));
        due.clear();
        return target.values().stream().flatMap(List::stream).toList();
    }

    /** The operator then backfills every window. */
    @Override
    public void targetIsNew(boolean madeByLading) {
        target.clear();
        cutOff.clear();
        due.addAll(sent.keySet());
    }

    private boolean sendFurther(int first) {
        hasFurtherFile = true;
        if (!sendsParts) {
            sent.remove(first);
        }
        return send(
                first,
                "_r" + (1000 + ++serial),
                rows(first, sendsParts ? 4 : target.get(first).size()));
    }

    private boolean resend(int first, UnaryOperator<List<Row>> change) {
        Map.Entry<String, List<Row>> part = mainPart(first);
        return send(first, part.getKey(), change.apply(part.getValue()));
    }

    private boolean cutOff(int first) {
        String part = mainPart(first).getKey();
        List<Row> whole = rows(first, mainPart(first).getValue().size());
        if (whole.size() < 100) {
            return false;
        }
        cutOff.put(
                first,
                new Doubt(
                        "An extract is cut off",
                        List.of("max_deleted"),
                        true,
                        () -> {
                            cutOff.remove(first);
                            send(first, part, whole);
                        },
                        Doubt.Next.RESUME));
        return send(first, part, whole.subList(0, 3));
    }

    private Map.Entry<String, List<Row>> mainPart(int first) {
        return sent.get(first).entrySet().iterator().next();
    }

    private boolean send(int first, String part, List<Row> rows) {
        sent.computeIfAbsent(first, any -> new TreeMap<>()).put(part, rows);
        due.add(first);
        return inbox.put(Inbox.name(first, part), Inbox.text(rows));
    }

    private List<Row> rows(int first, int count) {
        return Stream.generate(() -> new Row(++serial, "w" + serial, first + serial % DAYS))
                .limit(count)
                .toList();
    }
}
