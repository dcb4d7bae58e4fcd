package io.lading.worker.source.file;

import io.lading.common.database.Catalog;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.PinnedFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The files that a load is to take.
 *
 * @param note why there are none, if there are none
 */
public record Delivery(List<PinnedFile> files, String note) {
    /** Chooses among the files that match now, by the ledger's receipts. */
    public static Delivery choose(LoadJob job) {
        Load load = job.load();
        FilePattern pattern = load.source().pattern();
        String glob = pattern.glob(
                pattern.needsWindow() ? job.window() : null,
                job.zone(),
                job.origin().values().parameters());
        List<PinnedFile> found = pinned(job, glob);
        if (found.isEmpty()) {
            // One fixed name that has never come is a typing error more often than a quiet day.
            if (pattern.isLiteral() && job.ledger().receipts(load).isEmpty()) {
                throw new LadingException(
                        "There is no file " + job.origin().projectFolder().resolve(glob)
                                + ". Put it there, or correct 'files'; its paths start at the project's folder.");
            }
            return new Delivery(found, "No file matches " + glob + ".");
        }
        boolean repeatable = load.target().mode().takesCompleteExtract()
                || !load.target().key().isEmpty();
        boolean targetIsGone =
                new Catalog(job.session()).find(load.target().table()).isEmpty();
        List<PinnedFile> wanted =
                targetIsGone || (job.origin().forced() && repeatable) ? found : notYetLoaded(job, found);
        return new Delivery(withoutCopies(wanted), "Already loaded: " + glob + ".");
    }

    private static List<PinnedFile> pinned(LoadJob job, String glob) {
        Path folder = job.origin().projectFolder();
        FileSource source = job.load().source();
        List<String> names = FileFinder.find(folder, source.pattern().fixedFolder(), glob);
        if (source.newestOnly()) {
            names = names.stream()
                    .max(Comparator.comparing((String name) -> FileFinder.modified(folder, name))
                            .thenComparing(Comparator.naturalOrder()))
                    .stream()
                    .toList();
        }
        return names.stream().map(name -> FileFinder.pin(folder, name)).toList();
    }

    private static List<PinnedFile> notYetLoaded(LoadJob job, List<PinnedFile> found) {
        Load load = job.load();
        if (load.target().mode().takesCompleteExtract()) {
            return contents(job.ledger()
                                    .lastExtract(
                                            load,
                                            job.window(),
                                            job.origin().values().parameters()))
                            .equals(contents(withoutCopies(found)))
                    ? List.of()
                    : found;
        }
        List<PinnedFile> receipts = job.ledger().receipts(load);
        Set<String> accepted = Set.copyOf(contents(receipts));
        Map<String, String> lastContent = new HashMap<>();
        receipts.forEach(receipt -> lastContent.put(receipt.name(), receipt.sha256()));
        // For a merge, a file that has gone back to what it held before is a change.
        Predicate<PinnedFile> changedBack = file -> load.target().mode() == Target.Mode.MERGE
                && !lastContent.getOrDefault(file.name(), file.sha256()).equals(file.sha256());
        return found.stream()
                .filter(file -> !accepted.contains(file.sha256()) || changedBack.test(file))
                .toList();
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
