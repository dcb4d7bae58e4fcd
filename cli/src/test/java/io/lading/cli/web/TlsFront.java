package io.lading.cli.web;

import com.icegreen.greenmail.util.DummySSLServerSocketFactory;
import io.lading.common.concurrent.Background;
import io.lading.engine.support.Io;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;

/** Ends TLS on loopback, with GreenMail's self-signed certificate, and passes the bytes on to a port there. */
final class TlsFront implements AutoCloseable {
    private final ServerSocket server = Io.get(
            () -> new DummySSLServerSocketFactory().createServerSocket(0, 100, InetAddress.getLoopbackAddress()));

    TlsFront(int port) {
        Background.loop("tls", () -> !server.isClosed(), () -> accept(port));
    }

    String address() {
        return "https://127.0.0.1:" + server.getLocalPort();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(server);
    }

    private void accept(int port) {
        try {
            Socket client = server.accept();
            Socket upstream = new Socket(InetAddress.getLoopbackAddress(), port);
            pump(client, upstream);
            pump(upstream, client);
        } catch (IOException e) {
            LoggerFactory.getLogger(TlsFront.class).debug("It takes no more connections", e);
        }
    }

    private static void pump(Socket from, Socket to) {
        Background.threads("tls")
                .newThread(() -> {
                    try (from;
                            to) {
                        from.getInputStream().transferTo(to.getOutputStream());
                    } catch (IOException e) {
                        LoggerFactory.getLogger(TlsFront.class).debug("A connection has ended", e);
                    }
                })
                .start();
    }
}
