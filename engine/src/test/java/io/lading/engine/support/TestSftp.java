package io.lading.engine.support;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** Apache MINA's SFTP server on loopback, whose root is a folder. The project knows it as the connection vendor. */
public final class TestSftp implements AutoCloseable {
    public static final String PASSWORD = "the-vendors-password";
    public static final String BY_PASSWORD = "password: '${env:VENDOR_PASSWORD}'";

    private static final KeyPair USER_KEY = Io.get(() -> KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256));
    /** The client prefers the first, and is told of only the second. */
    private static final List<KeyPair> HOST_KEYS = Io.get(() -> List.of(
            KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256),
            KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256)));

    private final SshServer server = SshServer.setUpDefaultServer();
    private final AtomicInteger passwordsSeen = new AtomicInteger();
    private final AtomicInteger filesOpened = new AtomicInteger();
    private final Path root;

    public TestSftp(Path root) {
        this.root = root;
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(HOST_KEYS));
        server.setPasswordAuthenticator(
                (user, password, session) -> passwordsSeen.incrementAndGet() > 0 && password.equals(PASSWORD));
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, USER_KEY.getPublic()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(root));
        SftpSubsystemFactory sftp = new SftpSubsystemFactory();
        sftp.addSftpEventListener(new SftpEventListener() {
            @Override
            public void open(ServerSession session, String name, Handle handle) {
                filesOpened.addAndGet(handle instanceof FileHandle ? 1 : 0);
            }
        });
        server.setSubsystemFactories(List.of(sftp));
        Io.get(() -> {
            server.start();
            return server;
        });
    }

    public static String fingerprint() {
        return KeyUtils.getFingerPrint(HOST_KEYS.get(1).getPublic());
    }

    /** In OpenSSH's format, under a passphrase. */
    public static byte[] privateKey(String passphrase) {
        OpenSSHKeyEncryptionContext encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword(passphrase);
        encryption.setCipherType("256");
        return Io.get(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(USER_KEY, "test", encryption, bytes);
            return bytes.toByteArray();
        });
    }

    /** Its entry among the connections. */
    public String connection(String login) {
        return "vendor: {url: 'sftp://127.0.0.1:%d', user: etl, host_key: '%s', %s}"
                .formatted(server.getPort(), fingerprint(), login);
    }

    public void connect(ProjectFolder project) {
        project.set("VENDOR_PASSWORD", PASSWORD).write("lading.yaml", "connections: {" + connection(BY_PASSWORD) + "}");
    }

    public void put(String path, String text) {
        new ProjectFolder(root).write(path, text);
    }

    public List<String> files() {
        return FileUtils.listFiles(root.toFile(), null, true).stream()
                .map(file -> root.relativize(file.toPath()).toString())
                .toList();
    }

    /** Since this was last asked. */
    public int filesOpened() {
        return filesOpened.getAndSet(0);
    }

    public int passwordsSeen() {
        return passwordsSeen.get();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(() -> server.stop(true));
    }
}
