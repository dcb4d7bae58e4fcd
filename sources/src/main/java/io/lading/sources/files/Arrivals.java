package io.lading.sources.files;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Blob;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.BlobStores;
import io.lading.sources.format.FileContent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files that a pattern matches, and whether each has wholly arrived. */
public record Arrivals(BlobStore store, FileSource source, Clock clock) implements AutoCloseable {
    /** Hidden files, Office's lock files, and the names under which files are usually uploaded. */
    private static final Pattern TEMPORARY =
            Pattern.compile("(?i)\\..*|~\\$.*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload))");

    private static final int LONGEST_CONTROL_BYTES = 64 * 1024;
    private static final int SHORT_HASH = 12;

    /** A file, and what it still waits for: null once it has arrived. */
    public record Seen(Blob file, @Nullable String awaited) {
        public String name() {
            return file.name();
        }
    }

    public static Arrivals open(FileSource source, Path projectFolder, Settings settings, Clock clock) {
        return new Arrivals(BlobStores.open(source.pattern().text(), projectFolder, settings), source, clock);
    }

    /** By name. */
    public List<Seen> find(String glob) {
        String folder = source.pattern().fixedFolder();
        String rest = glob.substring(folder.length());
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + rest);
        List<Blob> all = store.list(folder, rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length);
        Set<String> names = all.stream().map(Blob::name).collect(Collectors.toSet());
        // A pattern that itself spells such a name means it.
        boolean takesTemporary = isTemporary(rest);
        return all.stream()
                .filter(file -> matcher.matches(Path.of(file.name().substring(folder.length()))))
                .filter(file -> (takesTemporary || !isTemporary(file.name())) && isData(file.name()))
                .sorted(Comparator.comparing(Blob::name))
                .map(file -> new Seen(file, awaited(file, names)))
                .toList();
    }

    SourcePart pin(Blob file) {
        Arrival.Companion control = source.arrival().control();
        return new SourcePart(
                file.name(),
                file.sizeBytes(),
                sha256(file.name()),
                control == null ? null : controlText(control.of(file.name())),
                0,
                0);
    }

    /** Moves an accepted file to the archive, unless the file has gone or changed. Nothing there is overwritten. */
    void archive(SourcePart file) {
        String archive = requireNonNull(source.arrival().archive());
        if (!store.exists(file.name()) || !sha256(file.name()).equals(file.sha256())) {
            return;
        }
        // The data goes first: left behind without its marker, it would wait for ever.
        List<String> names = new ArrayList<>(List.of(file.name()));
        source.arrival().companions().stream()
                .filter(companion -> companion.template().contains("{"))
                .map(companion -> companion.of(file.name()))
                .distinct()
                .filter(store::exists)
                .forEach(names::add);
        for (String name : names) {
            String wanted =
                    archive + name.substring(source.pattern().fixedFolder().length());
            String free = wanted;
            for (int copy = 1; store.exists(free); copy++) {
                free = wanted + "." + file.sha256().substring(0, SHORT_HASH) + (copy == 1 ? "" : "." + copy);
            }
            try {
                store.move(name, free);
            } catch (IOException e) {
                throw new LadingException(
                        ErrorCode.SOURCE_UNREADABLE,
                        "The load is complete, but " + name + " could not be moved to " + archive + ": " + e,
                        e);
            }
        }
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

    private String sha256(String name) {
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
