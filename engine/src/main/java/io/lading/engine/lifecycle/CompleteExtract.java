package io.lading.engine.lifecycle;

import io.lading.common.definition.DeliveryRules;
import io.lading.common.definition.Load;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.source.PartName;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which parts make the extract that takes the place of a table, or of a window. */
record CompleteExtract(Load load, RunValues values, SourceFacts source, AcceptedParts accepted) {
    Choice choose() {
        SourceFacts.LastExtract last = source.lastExtract();
        if (last == null) {
            return first();
        }
        // A delivery that is on its way is the one to take.
        if (!source.offer().heldBack().isEmpty()) {
            return Choice.of(List.of());
        }
        // Whoever has taken a bad extract away, and asks for a load all the same, means an earlier one.
        if (!ofWindow()
                && source.startsOver()
                && !source.offered().isEmpty()
                && gone(last.parts()).size() == last.parts().size()) {
            return first();
        }
        List<SourcePart> fresh = accepted.fresh(receipts(last), true);
        List<SourcePart> later = fresh.stream()
                .filter(part -> picksAll() || ofWindow() || isFurtherPart(part, last) || !isOlder(part, last.parts()))
                .filter(part -> !picksNewest() || !isOlder(part, last.parts()))
                .toList();
        Choice choice = later.isEmpty() ? again(last) : ofWindow() ? forWindow(later, last) : forTable(later, last);
        if (choice.refusal() == null && stands(last) && contents(choice.parts()).equals(contents(last.parts()))) {
            choice = Choice.of(List.of());
        }
        // A file that brings what has been loaded before is a harmless copy.
        Set<String> loaded =
                receipts(last).stream().map(receipt -> receipt.part().sha256()).collect(Collectors.toSet());
        List<SourcePart> older = fresh.stream()
                .filter(part -> !later.contains(part) && !loaded.contains(part.sha256()))
                .toList();
        return older.isEmpty()
                ? choice
                : choice.noting("Older than the extract that is loaded, so passed over: "
                        + Choice.names(older) + ". To load it all the same, take " + Choice.names(last.parts())
                        + " away, from the archive too, and use: lading run --force");
    }

    private Choice first() {
        if (picksAll()) {
            return Choice.of(distinct(source.offered()));
        }
        return ofWindow()
                ? LatestExtract.unlessOneMayCorrectAnother(distinct(source.offered()))
                : latest(accepted.fresh(List.of(), true), List.of());
    }

    /** With nothing new, the last extract is read again only if the target may differ from it, and never in part. */
    private Choice again(SourceFacts.LastExtract last) {
        boolean someOnOffer = last.parts().stream().anyMatch(accepted::isOnOffer);
        if ((stands(last) && !picksAll())
                || (!someOnOffer
                        && !source.startsOver()
                        && last.stands()
                        && source.rejectsToRetry().isEmpty())) {
            return Choice.of(List.of());
        }
        List<SourcePart> gone = gone(last.parts());
        if (gone.isEmpty()) {
            return Choice.of(last.parts());
        }
        // With pick: all, a folder that has lost a file holds another extract.
        return someOnOffer && (picksAll() || source.startsOver())
                ? Choice.of(distinct(source.offered()))
                : Choice.of(List.of()).noting("Accepted before, but no longer to be had: " + Choice.names(gone) + ".");
    }

    private Choice forTable(List<SourcePart> later, SourceFacts.LastExtract last) {
        if (picksAll()) {
            return Choice.of(distinct(source.offered()));
        }
        if (!picksNewest() && later.stream().allMatch(part -> isFurtherPart(part, last))) {
            return withOtherParts(later, otherParts(later, last));
        }
        Set<String> lastNames = names(last.parts());
        boolean overwritten = later.stream().anyMatch(part -> lastNames.contains(part.name()));
        // A part whose content is as before still belongs, if it has come again or its fellows are written in place.
        Choice latest = latest(
                source.offered().stream()
                        .filter(part -> later.contains(part)
                                || (lastNames.contains(part.name())
                                        ? overwritten
                                        : cameAfter(part, last.parts())
                                                && !isOlder(part, last.parts())
                                                && !isCopy(part, last)))
                        .toList(),
                last.parts());
        boolean isSaidToBeWhole =
                source.startsOver() || picksNewest() || load.source().marksWholeDeliveries();
        return latest.refusal() != null || isSaidToBeWhole ? latest : unlessAPartIsMissing(latest, last);
    }

    private static boolean isFurtherPart(SourcePart part, SourceFacts.LastExtract last) {
        return last.parts().stream()
                .anyMatch(other -> new PartName(part.name()).isOtherPartOf(new PartName(other.name())));
    }

    /** If north and south made the last extract, north alone would delete the south's rows. */
    private static Choice unlessAPartIsMissing(Choice choice, SourceFacts.LastExtract last) {
        Set<String> series = choice.parts().stream()
                .map(part -> new PartName(part.name()).series())
                .collect(Collectors.toSet());
        List<SourcePart> missing = last.parts().stream()
                .filter(part -> !series.contains(new PartName(part.name()).series()))
                .toList();
        return missing.isEmpty() || missing.size() == last.parts().size()
                ? choice
                : Choice.refused(
                        ErrorCode.CHOICE_NEEDED,
                        "The last extract also had " + Choice.names(missing) + ", and nothing like that has come with "
                                + Choice.names(choice.parts())
                                + ". Resume when it has. If the extract is whole without it, use: lading run --force");
    }

    private boolean isCopy(SourcePart part, SourceFacts.LastExtract last) {
        return receipts(last).stream()
                .map(Receipt::part)
                .anyMatch(original -> original.sha256().equals(part.sha256())
                        && new PartName(part.name()).isCopyOf(new PartName(original.name())));
    }

    private Choice forWindow(List<SourcePart> later, SourceFacts.LastExtract last) {
        if (picksNewest()) {
            return Choice.of(later);
        }
        List<SourcePart> others = otherParts(later, last);
        boolean addsNames = !names(last.parts()).containsAll(names(later));
        if (addsNames && !others.isEmpty() && !picksAll()) {
            return Choice.refused(
                    ErrorCode.CHOICE_NEEDED,
                    "This window was loaded from " + Choice.names(others) + ", and now " + Choice.names(later)
                            + " has come. Say what it is, in 'from': with pick: all it is a further part, and with pick: newest it replaces the window. Then resume.");
        }
        return withOtherParts(later, others);
    }

    /** Those of the last extract whose names have not come again. */
    private static List<SourcePart> otherParts(List<SourcePart> later, SourceFacts.LastExtract last) {
        Set<String> laterNames = names(later);
        return last.parts().stream()
                .filter(part -> !laterNames.contains(part.name()))
                .toList();
    }

    private Choice withOtherParts(List<SourcePart> later, List<SourcePart> others) {
        List<SourcePart> gone = gone(others);
        if (!gone.isEmpty() && !source.startsOver()) {
            return Choice.refused(
                    ErrorCode.SOURCE_MISSING,
                    (ofWindow() ? "This window" : "This extract") + " also needs " + Choice.names(gone)
                            + ", which is no longer to be had. Put it back and resume, or load the rest without it with: lading run --force");
        }
        return Choice.of(distinct(Stream.concat(others.stream().filter(part -> !gone.contains(part)), later.stream())
                .toList()));
    }

    /** A window's receipts are its own: the same content may serve another. */
    private List<Receipt> receipts(SourceFacts.LastExtract last) {
        return Stream.concat(source.lost().stream(), source.accepted().stream())
                .filter(receipt -> !ofWindow()
                        || Objects.equals(
                                receipt.windowStart(),
                                Window.startOf(last.record().run().values().window())))
                .toList();
    }

    private boolean stands(SourceFacts.LastExtract last) {
        RunValues then = last.record().run().values();
        return last.stands()
                && !source.startsOver()
                && last.record().loadHash().equals(load.hash())
                && Objects.equals(values.window(), then.window())
                && values.parameters().equals(then.parameters())
                && source.rejectsToRetry().isEmpty();
    }

    private boolean isOlder(SourcePart part, List<SourcePart> loaded) {
        return loaded.stream().anyMatch(other -> isOlder(part, other));
    }

    /** By a date in its name and the numbers beside it or, failing those, by its time. */
    static boolean isOlder(SourcePart part, SourcePart other) {
        PartName own = new PartName(part.name());
        PartName others = new PartName(other.name());
        if ((own.date().isPresent() || own.byDate(others) != 0)
                && hasLikelyDate(other)
                && (others.follows(own) || own.follows(others))) {
            return others.follows(own);
        }
        return !own.equals(others)
                && (isBefore(part.modified(), other.modified())
                        || (others.follows(own) && Objects.equals(part.modified(), other.modified())));
    }

    /** One mistyped year must not make all later extracts the older. */
    private static boolean hasLikelyDate(SourcePart part) {
        Instant written = part.modified();
        return new PartName(part.name())
                .date()
                .filter(date -> written != null
                        && Integer.parseInt(date.substring(0, 4))
                                > written.atZone(ZoneOffset.UTC).getYear() + 1)
                .isEmpty();
    }

    private static boolean cameAfter(SourcePart part, List<SourcePart> loaded) {
        return loaded.stream().allMatch(other -> isBefore(other.modified(), part.modified()));
    }

    private static boolean isBefore(@Nullable Instant one, @Nullable Instant other) {
        return one != null && other != null && one.isBefore(other);
    }

    private Choice latest(List<SourcePart> parts, List<SourcePart> loaded) {
        Choice latest = new LatestExtract(loaded, load.source().marksWholeDeliveries()).among(parts);
        return latest.refusal() != null ? latest : Choice.of(distinct(latest.parts()));
    }

    /** By name. Of parts with the same content, the last stays, since the later name wins. */
    private static List<SourcePart> distinct(List<SourcePart> parts) {
        List<SourcePart> sorted =
                parts.stream().sorted(Comparator.comparing(SourcePart::name)).toList();
        Map<String, SourcePart> last = new HashMap<>();
        sorted.forEach(part -> last.put(part.sha256(), part));
        return sorted.stream()
                .filter(part -> part.equals(last.get(part.sha256())))
                .toList();
    }

    private List<SourcePart> gone(List<SourcePart> parts) {
        return parts.stream().filter(part -> !accepted.isAtHand(part)).toList();
    }

    private static Set<String> names(List<SourcePart> parts) {
        return parts.stream().map(SourcePart::name).collect(Collectors.toSet());
    }

    private static List<String> contents(List<SourcePart> parts) {
        return parts.stream().map(SourcePart::sha256).toList();
    }

    private boolean ofWindow() {
        return load.target().mode().replaces() == Target.Scope.WINDOW;
    }

    private boolean picksAll() {
        return load.source().deliveries().pick() == DeliveryRules.Pick.ALL;
    }

    private boolean picksNewest() {
        return load.source().deliveries().pick() == DeliveryRules.Pick.NEWEST;
    }
}
