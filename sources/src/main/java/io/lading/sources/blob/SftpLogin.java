package io.lading.sources.blob;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.Session;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.Resources;
import io.lading.common.definition.SftpServer;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Signs in to an SFTP server, once that has proved one of its host keys. */
record SftpLogin(SftpServer server, Settings settings, Path projectFolder) {
    private static final int USUAL_PORT = 22;
    private static final int TIMEOUT_MILLIS = 60_000;

    /** A server has a key of each kind, and a fingerprint does not tell which it is of. */
    private static final List<String> KINDS = List.of(
            "ssh-ed25519", "ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521", "rsa-sha2-512,rsa-sha2-256");

    /** A connection with one channel, since some servers allow no more. */
    record Line(Session session, ChannelSftp sftp) {
        void close() {
            session.disconnect();
        }
    }

    Line connect() {
        KnownHostKeys hostKeys =
                new KnownHostKeys(server.hostKeys().stream().map(this::resolve).toList());
        String mismatch = "";
        for (String kind : KINDS) {
            Session session = null;
            try {
                session = session(hostKeys, kind);
                session.connect(TIMEOUT_MILLIS);
                ChannelSftp sftp = (ChannelSftp) session.openChannel("sftp");
                sftp.connect(TIMEOUT_MILLIS);
                return new Line(session, sftp);
            } catch (JSchException e) {
                Optional.ofNullable(session).ifPresent(Session::disconnect);
                if (!(e instanceof JSchHostKeyException || e instanceof JSchAlgoNegoFailException)) {
                    throw explain(e);
                }
                mismatch = String.valueOf(e.getMessage());
            }
        }
        throw new LadingException(
                ErrorCode.SOURCE_UNREADABLE,
                hostKeys.refused().isEmpty()
                        ? "The SFTP server '" + server.name() + "' offers only algorithms that are no longer safe: "
                                + mismatch
                        : "The SFTP server '" + server.name()
                                + "' has not proved its 'host_key', so no password or key was sent. It has shown "
                                + String.join(" and ", hostKeys.refused())
                                + ". Ask its owner whether that is right, before you put it in " + Resources.FILE
                                + ".");
    }

    private Session session(KnownHostKeys hostKeys, String kind) throws JSchException {
        URI url = address();
        JSch client = new JSch();
        client.setHostKeyRepository(hostKeys);
        if (server.key() != null) {
            client.addIdentity(
                    server.name(),
                    (secret(server.key()).replace("\r", "") + "\n").getBytes(StandardCharsets.UTF_8),
                    null,
                    server.passphrase() == null
                            ? null
                            : secret(server.passphrase()).getBytes(StandardCharsets.UTF_8));
        }
        Session session = client.getSession(
                resolve(server.user()), url.getHost(), url.getPort() < 0 ? USUAL_PORT : url.getPort());
        if (server.password() != null) {
            session.setPassword(secret(server.password()).getBytes(StandardCharsets.UTF_8));
        }
        Map.of(
                        "StrictHostKeyChecking",
                        "yes",
                        "server_host_key",
                        kind,
                        "PreferredAuthentications",
                        "publickey,password,keyboard-interactive")
                .forEach(session::setConfig);
        session.setDaemonThread(true);
        session.setServerAliveInterval(TIMEOUT_MILLIS / 2);
        return session;
    }

    private URI address() {
        String url = resolve(server.url());
        if (!url.matches("sftp://[\\w.:\\[\\]-]+/?") || URI.create(url).getHost() == null) {
            throw new UsageException(
                    "The url of the connection '" + server.name() + "' is not of the form sftp://HOST:PORT.");
        }
        return URI.create(url);
    }

    private LadingException explain(JSchException error) {
        return String.valueOf(error.getMessage())
                        .matches("(?is).*(auth (fail|cancel)|userauth|privatekey|passphrase|authentication).*")
                ? new LadingException(
                        ErrorCode.SOURCE_UNREADABLE,
                        "Cannot sign in to the SFTP server '" + server.name() + "': "
                                + String.valueOf(error.getMessage()).replaceFirst(": \\[B@.*", "")
                                + ". Check its user, password, key and passphrase in " + Resources.FILE + ".")
                : BlobStore.interrupted(FilePattern.SFTP + server.name(), error);
    }

    private String resolve(String text) {
        return settings.resolve(text, projectFolder);
    }

    private String secret(String reference) {
        return settings.resolveSecret(reference, projectFolder);
    }
}
