package io.lading.sources.blob;

import static java.util.Objects.requireNonNull;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;

/** Files on a disk or a share. */
public record DiskStore(Path projectFolder) implements BlobStore {
    private static final Duration FINE_TICK = Duration.ofMillis(20);

    @Override
    public Drafts drafts() {
        return new DiskDrafts(projectFolder);
    }

    @Override
    public List<Blob> list(String folder, String start, int depth) {
        Path root = projectFolder.resolve(folder);
        if (!Files.isDirectory(root)) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISSING,
                    "There is no folder " + root
                            + ". Create it, or correct 'files'; its paths start at the project's folder.");
        }
        List<Blob> entries = new ArrayList<>();
        try {
            Files.walkFileTree(root, EnumSet.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
                    if (about.isRegularFile()) {
                        entries.add(blob(
                                folder + root.relativize(file).toString().replace(File.separatorChar, '/'), about));
                    }
                    return FileVisitResult.CONTINUE;
                }

                /** A sender may rename its file at any moment. */
                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                    return failure instanceof NoSuchFileException
                            ? FileVisitResult.CONTINUE
                            : super.visitFileFailed(file, failure);
                }
            });
        } catch (IOException e) {
            throw failed(root.toString(), e);
        }
        return entries;
    }

    @Override
    public InputStream open(String name) throws IOException {
        try {
            return new ProxyInputStream(Files.newInputStream(projectFolder.resolve(name))) {
                @Override
                protected void handleIOException(IOException e) {
                    throw failed(name, e);
                }
            };
        } catch (IOException e) {
            throw failed(name, e);
        }
    }

    /** Unlike the time of modification, the time of change cannot be set back. */
    @Override
    public Optional<String> proofOf(Blob file, Instant now) {
        Path path = projectFolder.resolve(file.name());
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            return Optional.empty();
        }
        try {
            // Without the device, whose number differs from one mount of a share to the next.
            Map<String, Object> about = Files.readAttributes(path, "unix:ctime,ino");
            Instant changed = ((FileTime) requireNonNull(about.get("ctime"))).toInstant();
            return Optional.of(Sha256.of(
                            about.get("ino") + " " + file.sizeBytes() + " " + file.modified() + " " + changed))
                    .filter(any -> changed.plus(
                                    changed.get(ChronoField.MICRO_OF_SECOND) % 10_000 == 0 ? COARSE_TICK : FINE_TICK)
                            .isBefore(now));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failed(file.name(), e);
        }
    }

    @Override
    public Optional<Blob> find(String name) {
        try {
            return Optional.of(
                    blob(name, Files.readAttributes(projectFolder.resolve(name), BasicFileAttributes.class)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failed(name, e);
        }
    }

    /** A sender may replace the file at any moment, so it is renamed first, and looked at then. */
    @Override
    public boolean moveIfUnchanged(Blob file, String newName) throws IOException {
        Path place = projectFolder.resolve(file.name());
        Path aside = place.resolveSibling(ASIDE + place.getFileName());
        Files.createDirectories(projectFolder.resolve(newName).getParent());
        try {
            Files.move(place, aside, StandardCopyOption.ATOMIC_MOVE);
            if (find(aside.toString())
                    .filter(found -> found.version().equals(file.version()))
                    .isEmpty()) {
                putBack(aside);
                return false;
            }
            Files.move(aside, projectFolder.resolve(newName));
            return true;
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            if (Files.exists(aside)) {
                putBack(aside);
            }
            throw e;
        }
    }

    @Override
    public void undoHalfMoves(String folder, int depth) throws IOException {
        for (Blob file : list(folder, "", depth)) {
            Path path = projectFolder.resolve(file.name());
            if (path.getFileName().toString().startsWith(ASIDE)) {
                putBack(path);
            }
        }
    }

    /** Java has a class of its own for each lasting cause, such as a missing right. A share that breaks off has none. */
    private static LadingException failed(String name, IOException cause) {
        return cause instanceof FileSystemException && cause.getClass() != FileSystemException.class
                ? BlobStore.cannotRead(name, cause)
                : new LadingException(
                        ErrorCode.SOURCE_INTERRUPTED,
                        "Cannot read " + name + " (" + cause.getMessage() + "). Check its disk or share.",
                        cause);
    }

    private static void putBack(Path aside) throws IOException {
        try {
            Files.move(
                    aside, aside.resolveSibling(aside.getFileName().toString().substring(ASIDE.length())));
        } catch (FileAlreadyExistsException e) {
            // The sender has replaced it meanwhile.
            Files.delete(aside);
        }
    }

    private static Blob blob(String name, BasicFileAttributes about) {
        return new Blob(
                name,
                about.size(),
                about.lastModifiedTime().toInstant(),
                about.fileKey() + " " + about.size() + " " + about.lastModifiedTime());
    }
}
