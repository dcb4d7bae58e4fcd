package io.lading.engine.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.source.PartName;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What receipts say of the parts on offer, and which of the accepted ones can be read again. */
final class AcceptedParts {
    /** Files that are written this close together have come as one, in no order. */
    static final Duration TOGETHER = Duration.ofSeconds(2);

    private final SourceFacts source;
    private final Set<SourcePart> onOffer;
    private final Map<String, SourcePart> byContent = new HashMap<>();
    private final Set<SourcePart> toLookFor = new LinkedHashSet<>();

    AcceptedParts(SourceFacts source) {
        this.source = source;
        this.onOffer = source.offered().stream().map(SourcePart::identity).collect(Collectors.toSet());
        source.offered().forEach(part -> byContent.putIfAbsent(part.sha256(), part.whole()));
    }

    /**
     * Those on offer that are deliveries of their own, by their arrival.
     *
     * @param repeatsCount whether content that was accepted before is a change, under its own name again or under a later one
     */
    List<SourcePart> fresh(List<Receipt> receipts, boolean repeatsCount) {
        Map<String, String> lastContent = new HashMap<>();
        Map<String, PartName> lastName = new HashMap<>();
        Consumer<SourcePart> take = part -> {
            lastContent.put(part.name(), part.sha256());
            lastName.put(part.sha256(), new PartName(part.name()));
        };
        source.outgrown().forEach(take);
        receipts.forEach(receipt -> take.accept(receipt.part()));
        Set<String> acceptedNames = Set.copyOf(lastContent.keySet());
        List<SourcePart> fresh = new ArrayList<>();
        for (SourcePart part : byArrival(source.offered())) {
            PartName before = lastName.get(part.sha256());
            if (before == null
                    || (repeatsCount
                            && (acceptedNames.contains(part.name())
                                    ? !part.sha256().equals(lastContent.get(part.name()))
                                    : new PartName(part.name()).follows(before)))) {
                fresh.add(part);
                take.accept(part);
            }
        }
        return fresh;
    }

    /** Each delivery once, in the order in which their rows count. A file that has grown stands for what it was before. */
    static List<Receipt> inEffect(List<Receipt> receipts) {
        Map<SourcePart, Receipt> last = new LinkedHashMap<>();

        for (Receipt receipt : receipts) {
            if (receipt.part().grownFrom() != null) {
                last.keySet().removeIf(receipt.part()::hasGrownFrom);
            }
            last.remove(receipt.part().identity());
            last.put(receipt.part().identity(), receipt);
        }
        return List.copyOf(last.values());
    }

    boolean isOnOffer(SourcePart part) {
        return onOffer.contains(part.identity());
    }

    /** A part on offer that has the same content, under whatever name. */
    Optional<SourcePart> copyOf(SourcePart part) {
        return Optional.ofNullable(byContent.get(part.sha256()));
    }

    /** Until the source has been asked, the answer is yes. */
    boolean isAtHand(SourcePart part) {
        Boolean found = isOnOffer(part) ? Boolean.TRUE : source.found().get(part.identity());
        if (found == null) {
            toLookFor.add(part.identity());
        }
        return !Boolean.FALSE.equals(found);
    }

    List<SourcePart> toLookFor() {
        return List.copyOf(toLookFor);
    }

    private static List<SourcePart> byArrival(List<SourcePart> parts) {
        Function<SourcePart, Instant> time = part -> requireNonNullElse(part.modified(), Instant.EPOCH);
        Map<SourcePart, Instant> cameWith = new HashMap<>();
        SourcePart before = null;
        for (SourcePart part : parts.stream().sorted(Comparator.comparing(time)).toList()) {
            cameWith.put(
                    part,
                    before != null && time.apply(before).plus(TOGETHER).isAfter(time.apply(part))
                            ? cameWith.get(before)
                            : time.apply(part));
            before = part;
        }
        // Without its extension, a name comes before that of its copy, "a (1).csv".
        return parts.stream()
                .sorted(Comparator.comparing((SourcePart part) -> requireNonNull(cameWith.get(part)))
                        .thenComparing(part -> new PartName(part.name().replaceFirst("(\\.[A-Za-z]\\w*)+$", ""))))
                .toList();
    }
}
