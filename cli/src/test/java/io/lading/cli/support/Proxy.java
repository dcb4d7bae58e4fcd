package io.lading.cli.support;

import io.lading.common.concurrent.Background;
import io.lading.engine.support.Io;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;

/** A TCP proxy from loopback to loopback, through which connections can be watched, held, cut and hung. */
public final class Proxy implements AutoCloseable {
    private final ServerSocket server = Io.get(() -> new ServerSocket(0, 100, InetAddress.getLoopbackAddress()));
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final IntSupplier target;
    private final Function<Link, Tap> taps;
    private volatile boolean refusing;

    /** Sees one connection's bytes, as text without NULs, before they are passed on. It may block. */
    public interface Tap {
        default void request(String text) {}

        default void reply(String text) {}
    }

    /** One connection. */
    public static final class Link {
        private final Socket client;
        private final Socket upstream;
        private final CountDownLatch ended = new CountDownLatch(1);
        private volatile boolean hung;

        private Link(Socket client, Socket upstream) {
            this.client = client;
            this.upstream = upstream;
        }

        public void cut() {
            IOUtils.closeQuietly(client, upstream);
            ended.countDown();
        }

        /** Nothing passes any more, not even the news that one end has closed. */
        public void hang() {
            hung = true;
        }
    }

    public Proxy(IntSupplier target, Function<Link, Tap> taps) {
        this.target = target;
        this.taps = taps;
        Background.loop("proxy", () -> !server.isClosed(), this::accept);
    }

    public static Proxy to(String jdbcUrl) {
        return new Proxy(() -> portOf(jdbcUrl), link -> new Tap() {});
    }

    public static int portOf(String jdbcUrl) {
        return Integer.parseInt(jdbcUrl.replaceFirst("^[^/]+//[^:]+:(\\d+).*", "$1"));
    }

    /** The same database, by way of this proxy. */
    public String reroute(String jdbcUrl) {
        return jdbcUrl.replaceFirst("//[^:]+:\\d+", "//127.0.0.1:" + server.getLocalPort());
    }

    public void cutAll() {
        links.forEach(Link::cut);
    }

    /** Those that are open now. New ones work. */
    public void hangAll() {
        links.forEach(Link::hang);
    }

    public void cutHung() {
        links.stream().filter(link -> link.hung).forEach(Link::cut);
    }

    /** While it is down, it is as if the server were. */
    public void setDown(boolean down) {
        refusing = down;
        if (down) {
            cutAll();
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(server);
        cutAll();
    }

    private void accept() {
        Link link = new Link(Io.get(server::accept), new Socket());
        links.add(link);
        try {
            if (refusing) {
                throw new IOException("down");
            }
            link.upstream.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target.getAsInt()));
            link.upstream.setTcpNoDelay(true);
            link.client.setTcpNoDelay(true);
        } catch (IOException e) {
            end(link);
            return;
        }
        Tap tap = taps.apply(link);
        Background.threads("requests")
                .newThread(() -> pump(link, link.client, link.upstream, tap::request))
                .start();
        Background.threads("replies")
                .newThread(() -> pump(link, link.upstream, link.client, tap::reply))
                .start();
    }

    private void pump(Link link, Socket from, Socket to, Consumer<String> tap) {
        byte[] buffer = new byte[64 * 1024];
        try {
            for (int length = from.getInputStream().read(buffer);
                    length > 0;
                    length = from.getInputStream().read(buffer)) {
                tap.accept(new String(buffer, 0, length, StandardCharsets.ISO_8859_1).replace("\0", ""));
                if (link.hung) {
                    break;
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Proxy.class).debug("A connection has ended", e);
        }
        if (link.hung) {
            Io.get(() -> link.ended.await(1, TimeUnit.HOURS));
        }
        end(link);
    }

    private void end(Link link) {
        link.cut();
        links.remove(link);
    }
}
