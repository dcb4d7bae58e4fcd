package io.lading.sources.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.database.RunParameters;
import io.lading.common.definition.Column;
import io.lading.common.definition.DeliveryRules;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.Checkpoint;
import io.lading.common.source.Extract;
import io.lading.common.source.ExtractRequest;
import io.lading.common.source.Offer;
import io.lading.common.source.PartName;
import io.lading.common.source.Receipt;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourceContext;
import io.lading.common.source.SourcePart;
import io.lading.common.source.Split;
import io.lading.sources.blob.Blob;
import io.lading.sources.format.FileContent;
import io.lading.sources.format.FileFormats;
import io.lading.sources.format.OwnColumns;
import io.lading.sources.format.Unpacked;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Offers the files that have wholly arrived, and reads them. They give no offsets: the same bytes give the same rows again. */
public final class FileConnector implements SourceConnector {
    private static final int MOST_NAMED_FILES = 5;

    /** The number or date that rotation adds to a name, before or after its extension. */
    private static final Pattern ROTATED = Pattern.compile("[-_.]\\d[-\\d]*(?=(\\.[A-Za-z]\\w*)?$)");

    private final SourceContext context;
    private final Load load;
    private final FileSource source;
    private final Clock clock;
    private @Nullable Arrivals opened;

    public FileConnector(SourceContext context, FileSource source, Clock clock) {
        this.context = context;
        this.load = context.load();
        this.source = source;
        this.clock = clock;
    }

    @Override
    public List<Column> describe() {
        if (!load.columns().isEmpty()) {
            return load.columns();
        }
        List<Arrivals.Seen> arrived = arrivals().find(source.pattern().anyRunGlob(), List.of()).stream()
                .filter(each -> each.awaited() == null)
                .toList();
        return ownColumns(newest(arrived).stream().map(Arrivals.Seen::name).toList());
    }

    /** Those of the new files. With none, the load's columns stay what they were. */
    private List<Column> columnsOf(List<SourcePart> found, List<Receipt> receipts) {
        if (!load.columns().isEmpty()) {
            return load.columns();
        }
        Set<String> accepted =
                receipts.stream().map(receipt -> receipt.part().sha256()).collect(Collectors.toSet());
        List<SourcePart> fresh =
                found.stream().filter(part -> !accepted.contains(part.sha256())).toList();
        return ownColumns((fresh.isEmpty() && context.lastColumns().get().isEmpty() ? found : fresh)
                .stream().map(SourcePart::name).toList());
    }

    private List<Column> ownColumns(List<String> files) {
        List<Column> columns = OwnColumns.of(
                arrivals().store().heeding(context.checkNotCancelled()),
                files,
                context.lastColumns().get());
        if (columns.isEmpty() && !load.hasTarget()) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISSING,
                    "No file matches " + source.label()
                            + " to take the view's columns from. Put one there, or declare 'columns'.");
        }
        return columns;
    }

    @Override
    public Offer offer(ExtractRequest request) {
        FilePattern pattern = source.pattern();
        RunParameters run = context.parameters();
        Window window = pattern.needsWindow() && !request.anyRun() ? run.windowFor(load) : null;
        String glob = request.anyRun()
                ? pattern.anyRunGlob()
                : pattern.glob(window, run.zone(), run.values().parameters());
        boolean ofOneRun = !request.anyRun() || !source.dependsOnRun();
        boolean complete = ofOneRun && load.takesCompleteExtract();
        List<Arrivals.Seen> matching = arrivals().find(glob, request.receipts());
        List<Arrivals.Seen> seen =
                ofOneRun && source.deliveries().pick() == DeliveryRules.Pick.NEWEST ? newest(matching) : matching;
        Map<String, SourcePart> latest = new HashMap<>();
        request.receipts().forEach(receipt -> latest.put(receipt.part().name(), receipt.part()));
        Map<String, SourcePart> accepted = load.takesCompleteExtract() ? Map.of() : latest;
        String waiting = seen.stream()
                .filter(each -> each.awaited() != null)
                .limit(MOST_NAMED_FILES)
                .map(each -> each.name() + " waits " + each.awaited() + ".")
                .collect(joining(" "));
        List<SourcePart> found = new ArrayList<>();
        List<Offer.HeldBack> heldBack = new ArrayList<>();
        for (Arrivals.Seen each : seen) {
            // Part of a complete extract would pass for the whole.
            if (each.awaited() != null || (complete && !waiting.isEmpty())) {
                heldBack.add(new Offer.HeldBack(
                        each.name(),
                        each.file().sizeBytes(),
                        requireNonNullElse(each.awaited(), "for the rest of its extract"),
                        each.awaited() == null));
            } else {
                SourcePart part = arrivals()
                        .pin(
                                each.file(),
                                earlier(each.name(), accepted),
                                context.forced() ? null : latest.get(each.name()),
                                context.checkNotCancelled());
                if (!isPackedCopy(part, accepted)) {
                    unlessPackedAgain(part, latest.get(part.name()), request.receipts())
                            .ifPresent(found::add);
                }
            }
        }
        if (seen.isEmpty() && !request.anyRun() && request.lastAcceptedAt() == null) {
            refuseUnknownName(glob);
        }
        return new Offer(
                new Extract(found, columnsOf(found, request.receipts()), complete, null),
                waiting,
                !waiting.isEmpty()
                        ? waiting
                        : found.isEmpty() ? "No file matches " + glob + "." : "Already loaded: " + glob + ".",
                heldBack,
                window == null || found.isEmpty() ? overdue(glob, window, request.lastAcceptedAt()) : null,
                null);
    }

    /** A split ends before the file whose middle lies past its part of the bytes that are left. */
    @Override
    public List<Split> split(Extract extract, int most) {
        List<SourcePart> files = extract.parts();
        List<Split> splits = new ArrayList<>();
        long left = files.stream().mapToLong(SourcePart::sizeBytes).sum();
        long taken = 0;
        int first = 1;
        for (int number = 1; number <= files.size(); number++) {
            long size = files.get(number - 1).sizeBytes();
            int open = most - splits.size();
            if (taken > 0 && open > 1 && (taken + size / 2 > left / open || files.size() - number < open - 1)) {
                splits.add(new Split(first, number - 1, null, null));
                first = number;
                left -= taken;
                taken = 0;
            }
            taken += size;
        }
        splits.add(new Split(first, files.size(), null, null));
        return splits;
    }

    @Override
    public RowReader open(Extract extract, SourcePart file, Split split, @Nullable Checkpoint after) {
        return new PinnedFile(
                arrivals().store(),
                archive().flatMap(archive -> archive.find(file)).map(Blob::name).orElse(file.name()),
                file,
                load,
                context.forced(),
                (from, part) -> FileFormats.read(
                        from.heeding(context.checkNotCancelled()),
                        part,
                        source,
                        load.columns().isEmpty() ? extract.columns() : load.columns(),
                        load.columns().isEmpty()));
    }

    @Override
    public boolean stillHas(SourcePart accepted) {
        return archive()
                .flatMap(archive -> archive.find(accepted))
                .or(() -> Archive.holding(arrivals().store(), accepted.name(), accepted))
                .isPresent();
    }

    @Override
    public List<SourcePart> archivedCopies(List<Receipt> receipts) {
        return archive().map(archive -> ArchivedCopies.in(archive, receipts)).orElse(List.of());
    }

    @Override
    public void acknowledge(List<SourcePart> files) {
        archive().ifPresent(archive -> archive.take(files));
    }

    @Override
    public String probe() {
        String glob = source.pattern().anyRunGlob();
        return "files that match " + glob + ": "
                + arrivals().find(glob, List.of()).size();
    }

    @Override
    public void close() {
        if (opened != null) {
            opened.close();
        }
    }

    /** What the file may have grown from: its name's last content, and that of the name which a log has before it is rotated. */
    private static List<SourcePart> earlier(String name, Map<String, SourcePart> accepted) {
        return Stream.of(name, ROTATED.matcher(name).replaceFirst(""))
                .distinct()
                .flatMap(each -> Stream.ofNullable(accepted.get(each)))
                .toList();
    }

    /** Whether it is an accepted file that has been compressed where it lay. */
    private boolean isPackedCopy(SourcePart part, Map<String, SourcePart> accepted) {
        SourcePart plain = part.name().endsWith(".gz") && !accepted.containsKey(part.name())
                ? accepted.get(part.name().replaceFirst("\\.gz$", ""))
                : null;
        if (plain == null) {
            return false;
        }
        try (FileContent content =
                new FileContent(arrivals().store().heeding(context.checkNotCancelled()), part.name())) {
            return content.unpackedSha256().equals(plain.sha256());
        }
    }

    /** Packing gives other bytes each time. Only an append without a key would double the rows, so only it looks inside. */
    private Optional<SourcePart> unlessPackedAgain(SourcePart part, @Nullable SourcePart last, List<Receipt> receipts) {
        if (!Unpacked.isPacked(part.name())
                || !load.hasTarget()
                || load.target().mode() != Target.Mode.APPEND
                || !load.target().key().isEmpty()
                || receipts.stream().anyMatch(receipt -> receipt.part().sha256().equals(part.sha256()))) {
            return Optional.of(part);
        }
        Unpacked inside = Unpacked.of(
                arrivals().store().heeding(context.checkNotCancelled()),
                part.name(),
                source,
                last == null ? null : last.unpacked());
        if (inside.beginsWithEarlier()) {
            throw new LadingException(
                    ErrorCode.CHOICE_NEEDED,
                    part.name()
                            + " begins with all that has been loaded of it, and a packed file is loaded whole, so those rows would be doubled. Deliver only the new rows, or give the load a 'key'.");
        }
        return Optional.of(part.holding(inside.content()))
                .filter(any -> inside.content() == null
                        || receipts.stream()
                                .noneMatch(
                                        receipt -> Objects.equals(receipt.part().unpacked(), inside.content())));
    }

    /** Opened on first use, since a step that reads no file should not need the store. */
    private Arrivals arrivals() {
        if (opened == null) {
            opened = Arrivals.open(source, context.projectFolder(), context.settings(), clock);
        }
        return opened;
    }

    private Optional<Archive> archive() {
        return Optional.ofNullable(source.arrival().archive())
                .map(folder -> new Archive(arrivals().store(), source, folder));
    }

    /** By the dates in their names, if all have one, and then by their times. */
    private static List<Arrivals.Seen> newest(List<Arrivals.Seen> seen) {
        boolean dated =
                seen.stream().allMatch(each -> new PartName(each.name()).date().isPresent());
        return seen.stream()
                .max(Comparator.comparing((Arrivals.Seen each) ->
                                dated ? new PartName(each.name()).date().orElseThrow() : "")
                        .thenComparing(each -> each.file().modified())
                        .thenComparing(each -> new PartName(each.name())))
                .stream()
                .toList();
    }

    /** One fixed name that has never come is a typing error more often than a quiet day. */
    private void refuseUnknownName(String glob) {
        if (source.pattern().isLiteral() && source.arrival().expectedBy() == null) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISSING,
                    "There is no file " + glob + ". Put it there, or correct 'files'; its paths start at "
                            + context.projectFolder() + ".");
        }
    }

    /** A delivery is due on the day that its window ends or, without one, each day. */
    private Offer.@Nullable Overdue overdue(String glob, @Nullable Window window, @Nullable Instant lastAcceptedAt) {
        ZoneId zone = context.parameters().zone();
        LocalDateTime now = LocalDateTime.ofInstant(clock.instant(), zone);
        LocalTime time = source.arrival().expectedBy();
        LocalDate day = window == null ? now.toLocalDate() : LocalDate.ofInstant(window.end(), zone);
        boolean cameToday = window == null
                && lastAcceptedAt != null
                && !LocalDate.ofInstant(lastAcceptedAt, zone).isBefore(day);
        return time != null && !cameToday && day.atTime(time).isBefore(now)
                ? new Offer.Overdue(glob, day.atTime(time))
                : null;
    }
}
