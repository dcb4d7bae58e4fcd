package io.lading.worker.source.file;

import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import io.lading.worker.ledger.PinnedFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.FileTime;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a pattern matches, and pins them by their content. */
final class FileFinder {
    /** Hidden files, and the lock files that Office leaves beside an open one. */
    private static final Pattern NOT_DATA = Pattern.compile("\\..*|~\\$.*");

    private FileFinder() {}

    /** By name. */
    static List<String> find(Path projectFolder, String fixedFolder, String glob) {
        Path root = projectFolder.resolve(fixedFolder);
        if (!Files.isDirectory(root)) {
            throw new LadingException("There is no folder " + root
                    + ". Create it, or correct 'files'; its paths start at the project's folder.");
        }
        String rest = glob.substring(fixedFolder.length());
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + rest);
        int depth = rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length;
        try (Stream<Path> files = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> matcher.matches(root.relativize(file)) && Files.isRegularFile(file))
                    .filter(file -> rest.startsWith(".")
                            || !NOT_DATA.matcher(file.getFileName().toString()).matches())
                    .map(file -> fixedFolder + root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw cannotRead(root.toString(), e);
        }
    }

    static FileTime modified(Path projectFolder, String name) {
        try {
            return Files.getLastModifiedTime(projectFolder.resolve(name));
        } catch (IOException e) {
            throw cannotRead(name, e);
        }
    }

    static PinnedFile pin(Path projectFolder, String name) {
        MessageDigest digest = Sha256.digest();
        try (InputStream in = new DigestInputStream(Files.newInputStream(projectFolder.resolve(name)), digest)) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return new PinnedFile(name, size, HexFormat.of().formatHex(digest.digest()));
        } catch (IOException e) {
            throw cannotRead(name, e);
        }
    }

    static LadingException cannotRead(String name, Exception cause) {
        return new LadingException(
                "Cannot read " + name + " (" + cause.getClass().getSimpleName() + ": " + cause.getMessage()
                        + "). Check that it is there, and that the worker may read it.",
                cause);
    }
}
