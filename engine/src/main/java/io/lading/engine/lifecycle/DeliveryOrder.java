package io.lading.engine.lifecycle;

import io.lading.common.definition.DeliveryRules;
import io.lading.common.definition.Load;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.source.PartName;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.Premises;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives new parts their places among the accepted ones, so that the result does not depend on which run has met them. */
final class DeliveryOrder {
    private final Load load;
    private final RunValues values;
    private final AcceptedParts accepted;
    private final List<Entry> timeline = new ArrayList<>();
    private final List<SourcePart> unsettled = new ArrayList<>();
    private @Nullable Entry disputed;

    /** @param windowStart null unless the window chooses the parts */
    private record Entry(SourcePart part, PartName name, String series, Optional<String> date, @Nullable Instant windowStart, boolean isNew) {}

    /** @param earlier in the order in which their rows count */
    DeliveryOrder(Load load, RunValues values, AcceptedParts accepted, List<Receipt> earlier) {
        this.load = load;
        this.values = values;
        this.accepted = accepted;
        List<Entry> known = earlier.stream()
                .map(receipt -> entry(receipt.part().whole(), receipt.windowStart(), false))
                .toList();
        long loadOfLast = 0;
        for (int i = 0; i < known.size(); i++) {
            Entry entry = known.get(i);
            // A late part was accepted out of its turn if the later ones were gone. One load's parts are in their order.
            if (i > 0 && earlier.get(i).loadId() != loadOfLast && isBefore(entry, timeline.get(i - 1), known)) {
                timeline.add(placeOf(entry, known), entry);
            } else {
                timeline.add(entry);
                loadOfLast = earlier.get(i).loadId();
            }
        }
        unsettled.clear();
        disputed = null;
    }

    /**
     * A late part is followed by the accepted ones that are later, so that their rows win again.
     *
     * @param fresh by their arrival
     * @param all true to take every accepted part again
     */
    Choice take(List<SourcePart> fresh, boolean all) {
        List<Entry> entries = fresh.stream()
                .map(part -> entry(part, Window.startOf(values.window()), true))
                .toList();
        List<Entry> known = Stream.concat(timeline.stream(), entries.stream()).toList();
        for (Entry entry : entries) {
            // A file that has grown keeps its place, as if it had come whole.
            int shorter = entry.part().loadedBytes() == 0 || load.source().deliveries().goByArrival()
                    ? -1
                    : timeline.stream().map(Entry::name).toList().lastIndexOf(entry.name());
            if (shorter < 0) {
                timeline.add(placeOf(entry, known), entry);
            } else {
                timeline.set(shorter, entry);
            }
        }

        List<SourcePart> parts = new ArrayList<>();
        List<SourcePart> again = new ArrayList<>();
        List<SourcePart> gone = new ArrayList<>();
        List<SourcePart> beforeGone = List.of();
        for (Entry entry :
                timeline.stream().dropWhile(each -> !all && !each.isNew()).toList()) {
            if (entry.isNew() || accepted.isAtHand(entry.part())) {
                parts.add(parts.isEmpty() ? entry.part() : entry.part().whole());
                if (!entry.isNew()) {
                    again.add(entry.part());
                }
            } else {
                gone.add(entry.part());
                beforeGone = List.copyOf(parts);
            }
        }
        if (all) {
            return new Choice(
                    parts,
                    gone.isEmpty() ? "" : "Accepted before, but no longer to be had: " + Choice.names(gone) + ".",
                    doubt(List.of(), List.of()),
                    null);
        }
        return new Choice(
                parts,
                again.isEmpty()
                        ? ""
                        : "Read again, since they are later than what has just come: " + Choice.names(again) + ".",
                doubt(beforeGone, gone),
                null);
    }

    private Premises.@Nullable Doubt doubt(List<SourcePart> beforeGone, List<SourcePart> gone) {
        List<String> names = Stream.concat(beforeGone.stream(), unsettled.stream())
                .map(SourcePart::name)
                .toList();
        if (!gone.isEmpty()) {
            return new Premises.Doubt(
                    beforeGone.get(0).name()
                            + " has come late, and would overwrite rows that may be from later deliveries, which are gone: "
                            + Choice.names(gone)
                            + ". Put those back, or take the late one away. If it is to win, set order: arrival.",
                    names,
                    true);
        }
        return disputed == null
                ? null
                : new Premises.Doubt(
                        unsettled.get(0).name() + " came after "
                                + disputed.part().name()
                                + ", but its name is the lower, and they differ in the same rows. Say which is the later, in 'from': order: name, order: arrival, or order: COLUMN. Then resume.",
                        names,
                        !disputed.isNew());
    }

    private int placeOf(Entry entry, List<Entry> known) {
        DeliveryRules rules = load.source().deliveries();
        // New content under an accepted name is a correction, and so the latest word.
        if (rules.goByArrival()
                || timeline.stream().anyMatch(other -> other.name().equals(entry.name()))) {
            return timeline.size();
        }
        int place = 0;
        while (place < timeline.size() && !isBefore(entry, timeline.get(place), known)) {
            place++;
        }
        return place;
    }

    private boolean isBefore(Entry entry, Entry other, List<Entry> known) {
        if (load.source().deliveries().goByName()) {
            return entry.name().compareTo(other.name()) < 0;
        }
        if (entry.windowStart() != null
                && other.windowStart() != null
                && !entry.windowStart().equals(other.windowStart())) {
            return entry.windowStart().isBefore(other.windowStart());
        }
        int byDate =
                entry.date().flatMap(own -> other.date().map(own::compareTo)).orElse(0);
        if (byDate != 0
                || !entry.series().equals(other.series())
                || entry.name().compareTo(other.name()) >= 0) {
            return byDate < 0;
        }
        if (entry.date().isPresent() || entry.windowStart() != null || fillsGap(entry, known)) {
            return true;
        }
        if (!unsettled.contains(entry.part())) {
            unsettled.add(entry.part());
        }
        if (disputed == null || (disputed.isNew() && !other.isNew())) {
            disputed = other;
        }
        return false;
    }

    /** Whether its last number lies within a run of others that has few gaps. */
    private static boolean fillsGap(Entry entry, List<Entry> known) {
        List<BigInteger> own = entry.name().numbers();
        int last = own.size() - 1;
        TreeSet<BigInteger> run = known.stream()
                .filter(other -> other.series().equals(entry.series()))
                .map(other -> other.name().numbers())
                .filter(numbers -> numbers.subList(0, last).equals(own.subList(0, last)))
                .map(numbers -> numbers.get(last))
                .collect(Collectors.toCollection(TreeSet::new));
        return run.lower(own.get(last)) != null
                && run.higher(own.get(last)) != null
                && run.last().subtract(run.first()).compareTo(BigInteger.valueOf(run.size() * 3L / 2)) < 0;
    }

    private Entry entry(SourcePart part, @Nullable Instant windowStart, boolean isNew) {
        PartName name = new PartName(part.name());
        return new Entry(
                part, name, name.series(), name.date(), load.source().needsWindow() ? windowStart : null, isNew);
    }
}
