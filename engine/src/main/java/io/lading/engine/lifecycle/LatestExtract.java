package io.lading.engine.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.ErrorCode;
import io.lading.common.source.PartName;
import io.lading.common.source.SourcePart;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the latest extract among files that one run meets, as if a run had followed each delivery.
 *
 * @param loaded the parts of the extract before them; empty if there was none
 * @param isMarked whether the sender says when all parts are there
 */
record LatestExtract(List<SourcePart> loaded, boolean isMarked) {
    /** The parts of one extract come within this, and far sooner after each other than extracts do. */
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    Choice among(List<SourcePart> parts) {
        List<SourcePart> ofLastDay = withoutRepeat(ofLastDay(parts));
        Set<String> loadedNames = loaded.stream().map(SourcePart::name).collect(Collectors.toSet());
        if (ofLastDay.size() == loaded.size()
                || ofLastDay.stream().anyMatch(part -> part.modified() == null || loadedNames.contains(part.name()))) {
            return Choice.of(ofLastDay);
        }
        List<SourcePart> last = afterLastPause(ofLastDay);
        List<SourcePart> earlier =
                ofLastDay.stream().filter(part -> !last.contains(part)).toList();
        Set<String> lastSeries = last.stream().map(part -> name(part).series()).collect(Collectors.toSet());
        boolean isOneSeries =
                earlier.stream().anyMatch(part -> lastSeries.contains(name(part).series()));
        if (last.size() == loaded.size()
                && (isOneSeries
                        || (!isMarked
                                && last.stream()
                                        .allMatch(part -> name(part).date().isEmpty())))) {
            return Choice.of(last);
        }
        return !isOneSeries
                ? Choice.of(ofLastDay)
                : Choice.refused(
                        ErrorCode.CHOICE_NEEDED,
                        Choice.names(last) + " came long after " + Choice.names(earlier)
                                + ". Say what they are, in 'from': with pick: all they are parts of one extract, and with pick: newest the last file is a whole one. Or take the older files away. Then resume.");
    }

    /** Parts with different dates in their names are different extracts. */
    private static List<SourcePart> ofLastDay(List<SourcePart> parts) {
        Optional<String> last =
                parts.stream().flatMap(part -> name(part).date().stream()).max(Comparator.naturalOrder());
        return parts.stream()
                .filter(part -> name(part).date().isEmpty() || name(part).date().equals(last))
                .toList();
    }

    /** An extract that equalled the loaded one was skipped, and so has no receipt. It is no part of the next. */
    private List<SourcePart> withoutRepeat(List<SourcePart> parts) {
        Set<String> contents = loaded.stream().map(SourcePart::sha256).collect(Collectors.toSet());
        List<SourcePart> rest =
                parts.stream().filter(part -> !contents.contains(part.sha256())).toList();
        boolean isRepeat = !rest.isEmpty()
                && parts.stream()
                        .filter(part ->
                                loaded.stream().noneMatch(old -> old.name().equals(part.name())))
                        .filter(part -> rest.stream()
                                .allMatch(next -> name(next).follows(name(part))
                                        || (name(next).date().isEmpty()
                                                && time(part)
                                                        .plus(AcceptedParts.TOGETHER)
                                                        .isBefore(time(next)))))
                        .map(SourcePart::sha256)
                        .collect(Collectors.toSet())
                        .containsAll(contents);
        return isRepeat ? rest : parts;
    }

    private List<SourcePart> afterLastPause(List<SourcePart> parts) {
        List<SourcePart> sorted =
                parts.stream().sorted(Comparator.comparing(LatestExtract::time)).toList();
        Duration pause = loaded.stream()
                .map(LatestExtract::time)
                .max(Comparator.naturalOrder())
                .flatMap(before -> sorted.stream().findFirst().map(first -> Duration.between(before, time(first))
                        .dividedBy(4)))
                .filter(quarter -> !quarter.isNegative() && quarter.compareTo(LONGEST_PAUSE) < 0)
                .map(quarter -> quarter.plus(AcceptedParts.TOGETHER))
                .orElse(LONGEST_PAUSE);
        int first = Math.max(0, sorted.size() - 1);
        while (first > 0 && !time(sorted.get(first - 1)).plus(pause).isBefore(time(sorted.get(first)))) {
            first--;
        }
        return sorted.subList(first, sorted.size());
    }

    private static Instant time(SourcePart part) {
        return requireNonNullElse(part.modified(), Instant.EPOCH);
    }

    private static PartName name(SourcePart part) {
        return new PartName(part.name());
    }
}
