package io.lading.engine.lifecycle;

import io.lading.common.definition.Load;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.source.Offer;
import io.lading.common.source.SourcePart;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Which of the parts on offer a run takes. Receipts know a part by its content. */
public record NewParts(Load load, RunValues values, SourceFacts source) {
    List<SourcePart> wanted() {
        if (!load.source().isReplayable()) {
            return offered();
        }
        if (source.startsOver()) {
            return withoutCopies(offered());
        }
        if (source.offer().extract().complete() && load.takesCompleteExtract()) {
            return isLastExtract() ? List.of() : withoutCopies(offered());
        }
        return withoutCopies(withoutAccepted());
    }

    /** Accepted content that a crash left behind, or that has come again. Part of a complete extract has to stay with the rest. */
    public List<SourcePart> leftovers() {
        Set<String> known = new HashSet<>(contents(source.accepted()));
        contents(wanted()).forEach(known::remove);
        return offered().stream().filter(part -> known.contains(part.sha256())).toList();
    }

    /** Present if nothing is new, although something should be. */
    Optional<Action> failureIfLate() {
        Offer offer = source.offer();
        return Optional.ofNullable(offer.overdue())
                .filter(overdue -> wanted().isEmpty())
                .map(overdue -> new Action.Fail(
                        ErrorCode.SOURCE_LATE,
                        "No delivery of " + overdue.expected() + " has arrived, and one was expected by "
                                + overdue.due() + ". " + offer.note()));
    }

    private List<SourcePart> offered() {
        return source.offer().extract().parts();
    }

    /** Where rows are updated, a part that has gone back to what it held before is a change. */
    private List<SourcePart> withoutAccepted() {
        Set<String> known = new HashSet<>(contents(source.accepted()));
        Map<String, String> lastContent = new HashMap<>();
        source.accepted().forEach(part -> lastContent.put(part.name(), part.sha256()));
        boolean updates = load.target().mode().onChange() != Target.OnChange.NOTHING;
        return offered().stream()
                .filter(part -> !known.contains(part.sha256())
                        || (updates
                                && !lastContent
                                        .getOrDefault(part.name(), part.sha256())
                                        .equals(part.sha256())))
                .toList();
    }

    private boolean isLastExtract() {
        SourceFacts.LastChange last = source.lastChange();
        if (last == null) {
            return false;
        }
        RunValues then = last.record().run().values();
        return last.record().loadHash().equals(load.hash())
                && Objects.equals(values.window(), then.window())
                && values.parameters().equals(then.parameters())
                && contents(last.parts()).equals(contents(withoutCopies(offered())))
                && source.rejectsToRetry().isEmpty();
    }

    /** Of parts with the same content, the last by name stays, since the later name wins. */
    private static List<SourcePart> withoutCopies(List<SourcePart> parts) {
        Map<String, SourcePart> last = new HashMap<>();
        parts.forEach(part -> last.put(part.sha256(), part));
        return parts.stream()
                .filter(part -> part.equals(last.get(part.sha256())))
                .toList();
    }

    private static List<String> contents(List<SourcePart> parts) {
        return parts.stream().map(SourcePart::sha256).toList();
    }
}
