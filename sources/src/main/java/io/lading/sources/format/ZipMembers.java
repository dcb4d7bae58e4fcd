package io.lading.sources.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.definition.FileSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.PartName;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Contents;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** The members of a zip archive that a load reads, each named ARCHIVE/MEMBER. */
final class ZipMembers implements Contents, AutoCloseable {

    private static final int MOST_MEMBERS = 100_000;
    private static final Pattern LITTER =
            Pattern.compile("(?is)(.*/)?(__MACOSX/.*|\\.[^/]*|~\\$[^/]*|Thumbs\\.db|desktop\\.ini)");

    private final String name;
    private final Contents store;
    private final ZipFile zip;
    private final boolean isWorkbook;
    private final Map<String, ZipArchiveEntry> members = new LinkedHashMap<>();

    /** @param pinned null if any content will do */
    ZipMembers(Contents store, String name, @Nullable SourcePart pinned, FileSource source) {
        this.name = name;
        this.store = store;
        FileChannel copy;
        try (FileContent content = new FileContent(store, name)) {
            copy = content.seekableCopy(pinned);
        }
        try {
            this.zip = ZipFile.builder().setSeekableByteChannel(copy).get();
            this.isWorkbook = source.format() == FileSource.Format.XLSX && zip.getEntry("[Content_Types].xml") != null;
            if (!isWorkbook) {
                choose(source.members(), copy.size());
            }
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(copy);
            throw e instanceof LadingException known
                    ? known
                    : malformed("is cut short, or is no zip archive. It can be loaded when it is whole.");
        }
    }

    static boolean isArchive(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** A workbook is a zip archive too. */
    boolean isWorkbook() {
        return isWorkbook;
    }

    /** In the order of their names. */
    List<String> names() {
        return List.copyOf(members.keySet());
    }

    /** The library checks neither a member's size nor its checksum. */
    @Override
    public InputStream open(String member) throws IOException {
        ZipArchiveEntry entry = requireNonNull(members.get(member));
        CheckedInputStream checked = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        return new ProxyInputStream(checked) {
            private long left = entry.getSize();

            @Override
            protected void afterRead(int bytes) throws IOException {
                left -= Math.max(0, bytes);
                if (left < 0 || (bytes < 0 && (left > 0 || checked.getChecksum().getValue() != entry.getCrc()))) {
                    throw new ZipException("its size or its checksum is wrong");
                }
            }

            @Override
            protected void handleIOException(IOException e) {
                throw malformed("is damaged in " + entry.getName() + ": " + e.getMessage() + ". Ask for it again.");
            }
        };
    }

    @Override
    public void checkNotCancelled() {
        store.checkNotCancelled();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(zip);
    }

    private void choose(@Nullable String glob, long packedBytes) {
        List<ZipArchiveEntry> all = Collections.list(zip.getEntries()).stream()
                .filter(entry ->
                        !entry.isDirectory() && !LITTER.matcher(entry.getName()).matches())
                .toList();
        if (all.size() > MOST_MEMBERS) {
            throw malformed("has more than the limit of " + MOST_MEMBERS + " members.");
        }
        PathMatcher wanted = FileSystems.getDefault()
                .getPathMatcher("glob:" + requireNonNullElse(glob, "**").toLowerCase(Locale.ROOT));
        long bytesLeft = Expansion.mostBytes(packedBytes);
        for (ZipArchiveEntry entry : all.stream()
                .filter(entry -> matches(wanted, entry.getName().toLowerCase(Locale.ROOT)))
                .sorted(Comparator.comparing(entry -> new PartName(entry.getName())))
                .toList()) {
            bytesLeft -= Math.max(0, entry.getSize());
            if (bytesLeft < 0) {
                throw Expansion.refusal(name);
            }
            if (!zip.canReadEntryData(entry)) {
                throw malformed("has " + entry.getName()
                        + (entry.getGeneralPurposeBit().usesEncryption()
                                ? " under a password"
                                : " packed in a way that Lading cannot unpack")
                        + ". Unpack it first, as with a command step.");
            }
            if (entry.getName().matches("(?is).*\\.(zip|gz)")) {
                throw malformed("has " + entry.getName()
                        + ", which is packed again. Unpack it first, or leave that out with 'members'.");
            }
            if (members.put(name + "/" + entry.getName(), entry) != null) {
                throw malformed("has two members named " + entry.getName() + ".");
            }
        }
        if (members.isEmpty()) {
            throw malformed(
                    all.isEmpty()
                            ? "has no members."
                            : "has no member that matches " + glob + ". It has: "
                                    + all.stream()
                                            .limit(10)
                                            .map(ZipArchiveEntry::getName)
                                            .collect(joining(", ")));
        }
    }

    /** A glob without a folder matches in any. */
    private static boolean matches(PathMatcher glob, String member) {
        return glob.matches(Path.of(member)) || glob.matches(Path.of(FilenameUtils.getName(member)));
    }

    private LadingException malformed(String words) {
        return new LadingException(ErrorCode.SOURCE_MALFORMED, name + " " + words);
    }
}
