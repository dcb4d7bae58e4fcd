package io.lading.sources.blob;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import io.lading.common.definition.FilePattern;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.output.ProxyOutputStream;

/** The connections to one SFTP server. A stream keeps one to itself, and the others are used again. */
final class SftpLines implements AutoCloseable {
    private final SftpLogin login;
    private final Deque<SftpLogin.Line> idle = new ArrayDeque<>();
    private final Set<SftpLogin.Line> open = new HashSet<>();

    interface Request<T> {
        T of(ChannelSftp sftp) throws SftpException;
    }

    interface Order {
        void give(ChannelSftp sftp) throws SftpException;
    }

    SftpLines(SftpLogin login) {
        this.login = login;
    }

    /** As the server knows it. After ~/ it starts at the login's home. */
    static String path(String name) {
        String key = new FilePattern(name).key();
        return key.equals("~") || key.startsWith("~/") ? "." + key.substring(1) : "/" + key;
    }

    /** The client takes a path for a glob. */
    static String literal(String name) {
        return path(name).replaceAll("[*?\\\\]", "\\\\$0");
    }

    /** Empty if the file is not there. */
    <T> Optional<T> ask(String name, Request<T> request) {
        SftpLogin.Line line = take();
        try {
            return Optional.of(request.of(line.sftp()));
        } catch (SftpException e) {
            if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
                return Optional.empty();
            }
            throw explain(name, e, line);
        } finally {
            idle.push(line);
        }
    }

    /** False if the file is not there. */
    boolean tell(String name, Order order) {
        return ask(name, sftp -> {
                    order.give(sftp);
                    return true;
                })
                .isPresent();
    }

    Optional<SftpATTRS> about(String name) {
        return ask(name, sftp -> sftp.stat(literal(name)));
    }

    boolean rename(String name, String newName) {
        return tell(name, sftp -> sftp.rename(literal(name), literal(newName)));
    }

    void remove(String name) {
        tell(name, sftp -> sftp.rm(literal(name)));
    }

    void createFolderOf(String name) {
        String folder = name.substring(0, name.lastIndexOf('/'));
        if (!new FilePattern(folder).key().matches("~?") && about(folder).isEmpty()) {
            createFolderOf(folder);
            try {
                tell(folder, sftp -> sftp.mkdir(path(folder)));
            } catch (LadingException e) {
                // Another step may have made it just now.
                if (about(folder).isEmpty()) {
                    throw e;
                }
            }
        }
    }

    InputStream read(String name) throws IOException {
        long size = about(name).orElseThrow(() -> new NoSuchFileException(name)).getSize();
        InputStream bytes = ask(name, sftp -> sftp.get(literal(name))).orElseThrow(() -> new NoSuchFileException(name));
        SftpLogin.Line line = idle.pop();
        return new Download(name, bytes, size, () -> release(line, bytes));
    }

    OutputStream write(String name) throws IOException {
        OutputStream bytes =
                ask(name, sftp -> sftp.put(literal(name))).orElseThrow(() -> new NoSuchFileException(name));
        SftpLogin.Line line = idle.pop();
        return new ProxyOutputStream(bytes) {
            @Override
            protected void handleIOException(IOException e) {
                throw e.getCause() instanceof SftpException refusal
                        ? explain(name, refusal, line)
                        : BlobStore.interrupted(name, e);
            }

            @Override
            public void close() throws IOException {
                super.close();
                idle.push(line);
            }
        };
    }

    @Override
    public void close() {
        open.forEach(SftpLogin.Line::close);
    }

    private void release(SftpLogin.Line line, InputStream bytes) {
        try {
            bytes.close();
            if (!idle.contains(line)) {
                idle.push(line);
            }
        } catch (IOException e) {
            line.close();
        }
    }

    private SftpLogin.Line take() {
        open.removeIf(line -> !line.session().isConnected());
        idle.removeIf(line -> !line.sftp().isConnected());
        SftpLogin.Line line = idle.isEmpty() ? login.connect() : idle.pop();
        open.add(line);
        return line;
    }

    private static LadingException explain(String name, SftpException error, SftpLogin.Line line) {
        if (error.getCause() != null || !line.sftp().isConnected()) {
            line.close();
            return BlobStore.interrupted(name, error);
        }
        return new LadingException(
                ErrorCode.SOURCE_UNREADABLE,
                "Cannot use " + name + ": " + error.getMessage() + ". Check what the login may do there.",
                error);
    }
}
