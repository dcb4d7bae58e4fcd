package io.lading.sources.blob;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Files on an SFTP server, named sftp://CONNECTION/PATH. */
final class SftpStore implements BlobStore {
    /** Links can lead in a circle. */
    private static final int MOST_DEPTH = 20;

    private final SftpLines server;

    SftpStore(SftpLogin login) {
        this.server = new SftpLines(login);
    }

    @Override
    public Drafts drafts() {
        return new SftpDrafts(server);
    }

    @Override
    public List<Blob> list(String folder, String start, int depth) {
        if (server.about(folder).filter(SftpATTRS::isDir).isEmpty()) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISSING,
                    "There is no folder " + folder
                            + ". Its path starts at the server's root, or after ~/ at the login's home.");
        }
        List<Blob> files = new ArrayList<>();
        gather(folder, start, Math.min(depth, MOST_DEPTH), files);
        return files;
    }

    @Override
    public InputStream open(String name) throws IOException {
        return server.read(name);
    }

    /** A server that keeps no times gives 0. */
    @Override
    public Optional<String> proofOf(Blob file, Instant now) {
        return Optional.of(file.version())
                .filter(any -> file.modified().getEpochSecond() > 0
                        && file.modified().plus(COARSE_TICK).isBefore(now));
    }

    @Override
    public Optional<Blob> find(String name) {
        return server.about(name).map(about -> blob(name, about));
    }

    /** A sender may replace the file at any moment, so it is renamed first, and looked at then. */
    @Override
    public boolean moveIfUnchanged(Blob file, String newName) {
        int own = file.name().lastIndexOf('/') + 1;
        String aside = file.name().substring(0, own) + ASIDE + file.name().substring(own);
        server.createFolderOf(newName);
        if (!server.rename(file.name(), aside)) {
            return false;
        }
        boolean moved = false;
        try {
            moved = find(aside)
                            .filter(found -> found.version().equals(file.version()))
                            .isPresent()
                    && server.rename(aside, newName);
            return moved;
        } finally {
            if (!moved) {
                putBack(aside);
            }
        }
    }

    @Override
    public void undoHalfMoves(String folder, int depth) {
        list(folder, "", depth).stream()
                .map(Blob::name)
                .filter(name -> name.startsWith(ASIDE, name.lastIndexOf('/') + 1))
                .forEach(this::putBack);
    }

    @Override
    public void close() {
        server.close();
    }

    private void putBack(String aside) {
        int own = aside.lastIndexOf('/') + 1;
        String name = aside.substring(0, own) + aside.substring(own + ASIDE.length());
        if (exists(name)) {
            // The sender has replaced it meanwhile.
            server.remove(aside);
        } else {
            server.rename(aside, name);
        }
    }

    private void gather(String folder, String start, int depth, List<Blob> files) {
        for (ChannelSftp.LsEntry entry : server.<List<ChannelSftp.LsEntry>>ask(
                        folder, sftp -> sftp.ls(SftpLines.literal(folder)))
                .orElse(List.of())) {
            String name = folder + entry.getFilename();
            if (!entry.getFilename().startsWith(start) || entry.getFilename().matches("(?s)\\.\\.?|.*/.*")) {
                continue;
            }
            SftpATTRS about =
                    entry.getAttrs().isLink() ? server.about(name).orElse(entry.getAttrs()) : entry.getAttrs();
            if (about.isDir() && depth > 1) {
                gather(name + "/", "", depth - 1, files);
            } else if (!about.isDir() && !about.isLink()) {
                files.add(blob(name, about));
            }
        }
    }

    private static Blob blob(String name, SftpATTRS about) {
        Instant modified = Instant.ofEpochSecond(Integer.toUnsignedLong(about.getMTime()));
        return new Blob(name, about.getSize(), modified, about.getSize() + " " + modified);
    }
}
