package io.lading.engine.support;

import java.net.InetAddress;
import java.net.ServerSocket;

/** For the servers that tests start. */
public final class Ports {
    private Ports() {}

    /** A port on loopback that nothing listens on. */
    public static int free() {
        return Io.get(() -> {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            }
        });
    }
}
