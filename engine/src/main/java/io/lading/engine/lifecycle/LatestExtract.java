package io.lading.engine.lifecycle;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.ErrorCode;
import io.lading.common.source.NameDate;
import io.lading.common.source.PartName;
import io.lading.common.source.SourcePart;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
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

    private static final Pattern CORRECTION =
            Pattern.compile("(?i)[-_. (]+(correct|fix|rev|resen[dt]|new|final|update|copy|v\\d|\\d+\\)).*");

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
        if (isOneSeries) {
            return ask(Choice.names(last) + " came long after " + Choice.names(earlier));
        }
        if (lookWhole(ofLastDay)
                && !isMarked
                && ofLastDay.stream().noneMatch(part -> name(part).isOtherPartOf(name(ofLastDay.get(0))))) {
            return ask("Each of " + Choice.names(ofLastDay) + " is as large as a file of the last extract");
        }
        return unlessOneMayCorrectAnother(ofLastDay);
    }

    /** Parts with different dates in their names are different extracts. */
    private static List<SourcePart> ofLastDay(List<SourcePart> parts) {
        return parts.stream()
                .map(part -> name(part).anyDate())
                .reduce((latest, date) -> date.compare(latest) > 0 || latest.equals(NameDate.NONE) ? date : latest)
                .map(latest -> parts.stream()
                        .filter(part -> name(part).anyDate().compare(latest) >= 0)
                        .toList())
                .orElse(parts);
    }

    /** Whether they are twice as many as before, and each as large, as whole extracts would be. */
    private boolean lookWhole(List<SourcePart> parts) {
        double growth = averageSize(parts) / averageSize(loaded);
        return !loaded.isEmpty() && parts.size() >= 2 * loaded.size() && growth > 0.75 && growth < 1.33;
    }

    private static double averageSize(List<SourcePart> parts) {
        return parts.stream().mapToLong(SourcePart::sizeBytes).average().orElse(0);
    }

    /** A name such as "a_corrected.csv" or "a (1).csv", beside "a.csv", may be a part or take that one's place. */
    static Choice unlessOneMayCorrectAnother(List<SourcePart> parts) {
        Map<String, SourcePart> byStem = new TreeMap<>();
        parts.forEach(part -> byStem.put(part.name().replaceFirst("(\\.[A-Za-z]\\w*)+$", ""), part));
        String shorter = null;
        for (Map.Entry<String, SourcePart> entry : byStem.entrySet()) {
            if (shorter != null
                    && entry.getKey().startsWith(shorter)
                    && CORRECTION
                            .matcher(entry.getKey().substring(shorter.length()))
                            .matches()) {
                return ask(entry.getValue().name() + " may correct another file that has come with it");
            }
            shorter = entry.getKey();
        }
        return Choice.of(parts);
    }

    private static Choice ask(String cause) {
        return Choice.refused(
                ErrorCode.CHOICE_NEEDED,
                cause
                        + ". Say what they are, in 'from': with pick: all they are parts of one extract, and with pick: newest the last file is a whole one. Or take the older files away. Then resume.");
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
