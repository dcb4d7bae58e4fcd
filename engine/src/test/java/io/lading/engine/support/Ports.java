package io.lading.engine.support;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** For the servers that tests start. */
public final class Ports {
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A port on loopback that nothing listens on, and that no server which is still starting has been given. */
    public static int free() {
        return IntStream.generate(() -> Io.get(() -> {
                    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                        return socket.getLocalPort();
                    }
                }))
                .filter(GIVEN::add)
                .findFirst()
                .orElseThrow();
    }
}
