package io.lading.sources.blob;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.UUID;

/** Hidden files that are renamed. */
record SftpDrafts(SftpLines server) implements Drafts {
    @Override
    public String begin(String name) {
        server.createFolderOf(name);
        return UUID.randomUUID().toString();
    }

    @Override
    public OutputStream write(String name, String token) throws IOException {
        return server.write(Drafts.hiddenName(name, token));
    }

    @Override
    public boolean exists(String name, String token) {
        return server.about(Drafts.hiddenName(name, token)).isPresent();
    }

    /** Without OpenSSH's extension, a server renames no file onto another. */
    @Override
    public void publish(String name, String token) throws IOException {
        if (server.ask(name, sftp -> sftp.getExtension("posix-rename@openssh.com") == null)
                        .orElseThrow()
                && exists(name, token)) {
            server.remove(name);
        }
        if (!server.rename(Drafts.hiddenName(name, token), name)) {
            throw new NoSuchFileException(Drafts.hiddenName(name, token));
        }
    }

    @Override
    public void discard(String name, String token) {
        server.remove(Drafts.hiddenName(name, token));
    }

    @Override
    public void withdraw(String name) {
        server.remove(name);
    }
}
