package io.lading.sources.blob;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.UUID;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.SystemUtils;

/** Hidden files that are renamed. */
record DiskDrafts(Path projectFolder) implements Drafts {
    @Override
    public String begin(String name) throws IOException {
        Files.createDirectories(projectFolder.resolve(name).getParent());
        return UUID.randomUUID().toString();
    }

    @Override
    public OutputStream write(String name, String token) throws IOException {
        FileOutputStream file = new FileOutputStream(draft(name, token).toFile());
        return new ProxyOutputStream(file) {
            @Override
            public void close() throws IOException {
                try (file) {
                    file.getFD().sync();
                }
            }
        };
    }

    /** A share that is away must not pass for one on which the draft has been published. */
    @Override
    public boolean exists(String name, String token) throws IOException {
        Files.readAttributes(draft(name, token).getParent(), BasicFileAttributes.class);
        try {
            return Files.readAttributes(draft(name, token), BasicFileAttributes.class)
                    .isRegularFile();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    @Override
    public void publish(String name, String token) throws IOException {
        Path file = Files.move(draft(name, token), projectFolder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        if (!SystemUtils.IS_OS_WINDOWS) {
            // Until its folder is on the disk, a power cut could take the new name back.
            try (FileChannel folder = FileChannel.open(file.getParent())) {
                folder.force(true);
            }
        }
    }

    @Override
    public void discard(String name, String token) throws IOException {
        Files.deleteIfExists(draft(name, token));
    }

    @Override
    public void withdraw(String name) throws IOException {
        Files.deleteIfExists(projectFolder.resolve(name));
    }

    private Path draft(String name, String token) {
        return projectFolder.resolve(Drafts.hiddenName(name, token));
    }
}
