package io.lading.worker.source.file;

import static java.util.stream.Collectors.joining;

import io.lading.common.definition.Column;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.ledger.Shard;
import io.lading.worker.source.Intake;
import io.lading.worker.source.SourceRows;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses a load's files by the ledger's receipts, and reads them. */
public final class FileIntake implements Intake, AutoCloseable {
    private static final int MOST_NAMED_FILES = 5;

    private final LoadJob job;
    private final Load load;
    private final FileSource source;
    private final FileStore store;
    private final Arrivals arrivals;
    private final Receipts receipts;

    public FileIntake(LoadJob job, FileSource source) {
        this.job = job;
        this.load = job.load();
        this.source = source;
        this.store = FileStore.of(
                source, job.origin().projectFolder(), job.place().connections().settings());
        this.arrivals = new Arrivals(store, source);
        this.receipts = new Receipts(job.session());
    }

    @Override
    public Delivery choose(@Nullable LoadRecord earlier) {
        FilePattern pattern = source.pattern();
        String glob = pattern.glob(
                pattern.needsWindow() ? job.window() : null,
                job.zone(),
                job.origin().values().parameters());
        List<Arrivals.Seen> seen = arrivals.find(glob);
        if (source.newestOnly()) {
            seen = seen.stream()
                    .max(Comparator.comparing(
                                    (Arrivals.Seen each) -> each.file().modified())
                            .thenComparing(Arrivals.Seen::name))
                    .stream()
                    .toList();
        }
        String waiting = seen.stream()
                .filter(each -> each.awaited() != null)
                .limit(MOST_NAMED_FILES)
                .map(each -> each.name() + " waits " + each.awaited() + ".")
                .collect(joining(" "));
        // Part of a complete extract would pass for the whole.
        List<PinnedFile> found = load.takesCompleteExtract() && !waiting.isEmpty()
                ? List.of()
                : seen.stream()
                        .filter(each -> each.awaited() == null)
                        .map(each -> arrivals.pin(each.file()))
                        .toList();
        List<Receipts.Receipt> accepted = receipts.of(load);
        List<PinnedFile> wanted = withoutCopies(job.startsOver() ? found : notYetLoaded(found, accepted));
        archiveLeftovers(found, wanted, accepted);
        Extraction extraction = Extraction.of(load.columns(), load.takesCompleteExtract(), null);
        if (!wanted.isEmpty()) {
            return new Delivery(wanted, extraction, waiting);
        }
        if (found.isEmpty() || !pattern.needsWindow()) {
            lateSince(source, job.zone(), pattern.needsWindow() ? job.window() : null, accepted)
                    .ifPresent(due -> {
                        throw new LadingException(
                                ErrorCode.SOURCE_LATE,
                                "No delivery of " + glob + " has arrived, and one was expected by " + due + ". "
                                        + waiting);
                    });
        }
        // One fixed name that has never come is a typing error more often than a quiet day.
        if (seen.isEmpty()
                && pattern.isLiteral()
                && accepted.isEmpty()
                && source.arrival().expectedBy() == null) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISSING,
                    "There is no file " + glob + ". Put it there, or correct 'files'; its paths start at "
                            + job.origin().projectFolder() + ".");
        }
        return new Delivery(
                wanted,
                extraction,
                !waiting.isEmpty()
                        ? waiting
                        : found.isEmpty() ? "No file matches " + glob + "." : "Already loaded: " + glob + ".");
    }

    /** When a delivery was due, if none has been accepted for it: on the day that the window ends or, without one, today. */
    public static Optional<LocalDateTime> lateSince(
            FileSource source, ZoneId zone, @Nullable Window window, List<Receipts.Receipt> accepted) {
        LocalTime time = source.arrival().expectedBy();
        LocalDate day = LocalDate.ofInstant(window == null ? Instant.now() : window.end(), zone);
        boolean cameToday = window == null
                && accepted.stream().anyMatch(receipt -> LocalDate.ofInstant(receipt.acceptedAt(), zone)
                        .equals(day));
        return time == null || cameToday
                ? Optional.empty()
                : Optional.of(day.atTime(time)).filter(due -> due.isBefore(LocalDateTime.now(zone)));
    }

    @Override
    public boolean canKeep(LoadRecord earlier) {
        return true;
    }

    /** A share ends before the file whose middle lies past its part of the bytes that are left. */
    @Override
    public List<Shard.Share> split(LoadRecord record, List<PinnedFile> files, int most) {
        List<Shard.Share> shares = new ArrayList<>();
        long left = files.stream().mapToLong(PinnedFile::sizeBytes).sum();
        long taken = 0;
        int first = 1;
        for (int number = 1; number <= files.size(); number++) {
            long size = files.get(number - 1).sizeBytes();
            int open = most - shares.size();
            if (taken > 0 && open > 1 && (taken + size / 2 > left / open || files.size() - number < open - 1)) {
                shares.add(new Shard.Share(first, number - 1, null, null));
                first = number;
                left -= taken;
                taken = 0;
            }
            taken += size;
        }
        shares.add(new Shard.Share(first, files.size(), null, null));
        return shares;
    }

    @Override
    public boolean canGoOn(LoadRecord record, Shard shard) {
        return true;
    }

    @Override
    public SourceRows open(LoadRecord record, PinnedFile file, Shard shard) {
        return read(store, file, source, load.columns());
    }

    public static SourceRows read(FileStore store, PinnedFile file, FileSource source, List<Column> columns) {
        Layout layout = source.formatOf(file.name()) == FileSource.Format.JSONL
                ? null
                : Layout.of(store, file.name(), source, columns);
        FileContent content = new FileContent(store, file.name());
        try {
            return layout == null
                    ? new JsonLines(content, file, source, columns)
                    : new TabularFile(content, layout, file, source);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    public void archive(LoadRecord done) {
        job.ledger().files(done.id()).stream().filter(file -> !file.isCarried()).forEach(arrivals::archive);
    }

    @Override
    public void close() {
        store.close();
    }

    /** Accepted content that a crash left behind, or that has come again. Part of a complete extract has to stay with the rest. */
    private void archiveLeftovers(List<PinnedFile> found, List<PinnedFile> wanted, List<Receipts.Receipt> accepted) {
        Set<String> known =
                accepted.stream().map(receipt -> receipt.file().sha256()).collect(Collectors.toSet());
        wanted.forEach(file -> known.remove(file.sha256()));
        found.stream().filter(file -> known.contains(file.sha256())).forEach(arrivals::archive);
    }

    private List<PinnedFile> notYetLoaded(List<PinnedFile> found, List<Receipts.Receipt> accepted) {
        if (load.takesCompleteExtract()) {
            return isLastExtract(withoutCopies(found)) ? List.of() : found;
        }
        Set<String> known = new HashSet<>();
        Map<String, String> lastContent = new HashMap<>();
        accepted.stream().map(Receipts.Receipt::file).forEach(file -> {
            known.add(file.sha256());
            lastContent.put(file.name(), file.sha256());
        });
        // Where rows are updated, a file that has gone back to what it held before is a change.
        boolean updates =
                load.target().mode() == Target.Mode.MERGE || load.target().mode() == Target.Mode.HISTORY;
        return found.stream()
                .filter(file -> !known.contains(file.sha256())
                        || (updates
                                && !lastContent
                                        .getOrDefault(file.name(), file.sha256())
                                        .equals(file.sha256())))
                .toList();
    }

    private boolean isLastExtract(List<PinnedFile> files) {
        RunValues values = job.origin().values();
        return receipts.lastChange(load, values.window())
                        .filter(last -> last.phase() == LoadRecord.Phase.DONE
                                && last.loadHash().equals(load.hash()))
                        .filter(last -> Objects.equals(
                                        values.window(), last.origin().values().window())
                                && values.parameters()
                                        .equals(last.origin().values().parameters()))
                        .filter(last -> contents(job.ledger().files(last.id())).equals(contents(files)))
                        .isPresent()
                && (!load.retryRejects() || receipts.rejectsToRetry(load).isEmpty());
    }

    /** Of files with the same content, the last by name stays, since the later name wins. */
    private static List<PinnedFile> withoutCopies(List<PinnedFile> files) {
        Map<String, PinnedFile> last = new HashMap<>();
        files.forEach(file -> last.put(file.sha256(), file));
        return files.stream()
                .filter(file -> file.equals(last.get(file.sha256())))
                .toList();
    }

    private static List<String> contents(List<PinnedFile> files) {
        return files.stream().map(PinnedFile::sha256).toList();
    }
}
