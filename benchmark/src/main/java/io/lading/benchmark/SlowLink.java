package io.lading.benchmark;

import io.lading.common.concurrent.Background;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;

/** A way to a database on loopback that holds back each request for a millisecond, and counts them. */
final class SlowLink implements AutoCloseable {
    private static final long DELAY_NANOS = 1_000_000;

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final AtomicLong requests = new AtomicLong();
    private final URI database;

    SlowLink(String jdbcUrl) throws IOException {
        this.database = URI.create(jdbcUrl.substring("jdbc:".length()));
        Background.loop("link", () -> !listener.isClosed(), this::accept);
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + database.getPath();
    }

    long roundTrips() {
        return requests.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept() {
        try {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), database.getPort());
            Background.threads("requests")
                    .newThread(() -> pass(client, server, true))
                    .start();
            Background.threads("replies")
                    .newThread(() -> pass(server, client, false))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void pass(Socket from, Socket to, boolean slowly) {
        byte[] buffer = new byte[1 << 20];
        try {
            to.setTcpNoDelay(true);
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                if (slowly) {
                    requests.incrementAndGet();
                    LockSupport.parkNanos(DELAY_NANOS);
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(SlowLink.class).debug("A connection has ended", e);
        } finally {
            IOUtils.closeQuietly(from, to);
        }
    }
}
