package io.lading.sources.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Blob;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.BlobStores;
import io.lading.sources.blob.Contents;
import io.lading.sources.format.FileContent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The files that a pattern matches, and whether each has wholly arrived. */
public record Arrivals(BlobStore store, FileSource source, Clock clock) implements AutoCloseable {
    /** Hidden files, Office's lock files, and the names under which files are usually uploaded. */
    private static final Pattern TEMPORARY =
            Pattern.compile("(?i)\\..*|~\\$.*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload))");

    private static final int LONGEST_CONTROL_BYTES = 64 * 1024;

    /**
     * A file that matches.
     *
     * @param awaited null once it has arrived
     * @param isNewerThanItsMarker true if the marker may be left from an earlier delivery
     */
    public record Seen(Blob file, @Nullable String awaited, boolean isNewerThanItsMarker) {
        public String name() {
            return file.name();
        }
    }

    public static Arrivals open(FileSource source, Path projectFolder, Settings settings, Clock clock) {
        return new Arrivals(BlobStores.open(source.pattern(), source.server(), projectFolder, settings), source, clock);
    }

    /** By name. */
    public List<Seen> find(String glob, List<Receipt> receipts) {
        String folder = source.pattern().fixedFolder();
        String rest = glob.substring(folder.length());
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + rest);
        List<Blob> all = store.list(folder, startOf(rest), depthOf(rest));
        Map<String, Blob> present = all.stream().collect(Collectors.toMap(Blob::name, file -> file));
        Map<String, Instant> usedAt = new HashMap<>();
        receipts.forEach(receipt ->
                markerOf(receipt.part().name()).ifPresent(marker -> usedAt.put(marker, receipt.acceptedAt())));
        Map<String, Receipt> accepted = new HashMap<>();
        receipts.forEach(receipt -> accepted.put(receipt.part().name(), receipt));
        // A pattern that itself spells such a name means it.
        boolean takesTemporary = isTemporary(rest);
        return all.stream()
                .filter(file -> matcher.matches(Path.of(file.name().substring(folder.length()))))
                .filter(file -> (takesTemporary || !isTemporary(file.name())) && isData(file.name()))
                .sorted(Comparator.comparing(Blob::name))
                .map(file -> seen(file, present, isAsAccepted(file, accepted.get(file.name())) ? Map.of() : usedAt))
                .toList();
    }

    /**
     * @param earlier accepted content that it may begin with
     * @param last what was accepted last under its name
     */
    SourcePart pin(Blob file, List<SourcePart> earlier, @Nullable SourcePart last, Runnable checkNotCancelled) {
        boolean isKnown = last != null && isProvenToBe(store, file, last);
        Optional<String> proof = store.proofOf(file, clock.instant());
        Arrival.Companion control = source.arrival().control();
        SourcePart shorter = earlier.stream()
                .filter(before -> !isKnown && hasGrown(file, before, checkNotCancelled))
                .findFirst()
                .orElse(null);
        return new SourcePart(
                file.name(),
                file.sizeBytes(),
                isKnown ? requireNonNull(last).sha256() : sha256(store.heeding(checkNotCancelled), file.name()),
                control == null
                        ? null
                        : Optional.ofNullable(last)
                                .filter(any -> isKnown)
                                .map(SourcePart::control)
                                .orElseGet(() -> controlText(control.of(file.name()))),
                file.modified().truncatedTo(ChronoUnit.MILLIS),
                shorter == null ? null : shorter.sha256(),
                shorter == null ? 0 : shorter.sizeBytes(),
                0,
                0,
                proof.filter(before -> isKnown || stillHas(file.name(), before)).orElse(null),
                null);
    }

    /** Without fetching it. */
    static boolean isProvenToBe(BlobStore store, Blob file, SourcePart part) {
        return file.name().equals(part.name())
                && file.sizeBytes() == part.sizeBytes()
                && part.storeVersion() != null
                && store.proofOf(file, Instant.MAX).equals(Optional.of(part.storeVersion()));
    }

    /** If it has been replaced since it was listed, its hash is another version's. */
    private boolean stillHas(String name, String proof) {
        return store.find(name)
                .flatMap(file -> store.proofOf(file, Instant.MAX))
                .equals(Optional.of(proof));
    }

    /** How the names of the files and of their companions begin. */
    private String startOf(String glob) {
        String fixed = glob.replaceFirst("(?s)[*?\\[{\\\\].*", "");
        if (glob.contains("/")) {
            return StringUtils.substringBefore(fixed, '/');
        }
        return source.arrival().companions().stream()
                        .allMatch(companion -> companion.template().startsWith("{"))
                ? StringUtils.substringBefore(fixed, '.')
                : "";
    }

    private boolean hasGrown(Blob file, SourcePart before, Runnable checkNotCancelled) {
        return before.sizeBytes() < file.sizeBytes()
                && sha256(new PartView(store, file.name(), before.sizeBytes()).heeding(checkNotCancelled), file.name())
                        .equals(before.sha256());
    }

    static int depthOf(String glob) {
        return glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
    }

    @Override
    public void close() {
        store.close();
    }

    private static boolean isTemporary(String name) {
        return TEMPORARY.matcher(name.substring(name.lastIndexOf('/') + 1)).matches();
    }

    private boolean isData(String name) {
        String archive = source.arrival().archive();
        return (archive == null
                        || !name.startsWith(archive)
                        || source.pattern().fixedFolder().startsWith(archive))
                && source.arrival().companions().stream().noneMatch(companion -> companion.describes(name));
    }

    /** A marker that has let a delivery in says nothing of a file that was written after it. */
    private Seen seen(Blob file, Map<String, Blob> present, Map<String, Instant> usedAt) {
        Optional<Blob> older = markerOf(file.name()).map(present::get).filter(marker -> marker.modified()
                .isBefore(file.modified()));
        Optional<String> spent = older.filter(
                        marker -> marker.modified().isBefore(usedAt.getOrDefault(marker.name(), Instant.MIN)))
                .map(marker -> "for a new " + marker.name());
        return new Seen(
                file,
                Optional.ofNullable(awaited(file, present.keySet()))
                        .or(() -> spent)
                        .orElse(null),
                older.isPresent());
    }

    private static boolean isAsAccepted(Blob file, @Nullable Receipt receipt) {
        return receipt != null
                && !file.modified()
                        .truncatedTo(ChronoUnit.MILLIS)
                        .isAfter(requireNonNullElse(receipt.part().modified(), receipt.acceptedAt()));
    }

    private Optional<String> markerOf(String name) {
        return Optional.ofNullable(source.arrival().ready()).map(ready -> ready.of(name));
    }

    private @Nullable String awaited(Blob file, Set<String> present) {
        Duration settle = source.arrival().settle();
        if (settle != null && file.modified().plus(settle).isAfter(clock.instant())) {
            return "to be unchanged for " + settle.toSeconds() + " s";
        }
        return source.arrival().companions().stream()
                .map(companion -> companion.of(file.name()))
                .filter(name -> !present.contains(name))
                .findFirst()
                .map(name -> "for " + name)
                .orElse(null);
    }

    static String sha256(Contents store, String name) {
        try (FileContent content = new FileContent(store, name)) {
            return content.sha256();
        }
    }

    private String controlText(String name) {
        try (InputStream in = store.open(name)) {
            byte[] bytes = in.readNBytes(LONGEST_CONTROL_BYTES + 1);
            if (bytes.length > LONGEST_CONTROL_BYTES) {
                throw new LadingException(
                        ErrorCode.SOURCE_MALFORMED, "The control file " + name + " is larger than the limit of 64 KB.");
            }
            return new String(bytes, source.encoding()).replace("\uFEFF", "").replace('\0', ' ');
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }
}
