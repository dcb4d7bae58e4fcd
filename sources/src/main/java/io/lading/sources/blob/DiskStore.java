package io.lading.sources.blob;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Files on a disk or a share. */
public record DiskStore(Path projectFolder) implements BlobStore {

    @Override
    public List<Blob> list(String folder, int depth) {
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
                        entries.add(new Blob(
                                folder + root.relativize(file).toString().replace(File.separatorChar, '/'),
                                about.size(),
                                about.lastModifiedTime().toInstant()));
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
            throw BlobStore.cannotRead(root.toString(), e);
        }
        return entries;
    }

    @Override
    public InputStream open(String name) throws IOException {
        return Files.newInputStream(projectFolder.resolve(name));
    }

    @Override
    public boolean exists(String name) {
        return Files.exists(projectFolder.resolve(name));
    }

    @Override
    public void move(String name, String newName) throws IOException {
        Files.createDirectories(projectFolder.resolve(newName).getParent());
        Files.move(projectFolder.resolve(name), projectFolder.resolve(newName));
    }
}
