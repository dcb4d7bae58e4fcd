package io.lading.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on loopback. */
final class Ports {
    static final String LOOPBACK = "127.0.0.1";

    /** Below those that the system gives to outgoing connections, one of which could take a port before its server does. */
    private static final int LOWEST = 15_000;

    private static final int HIGHEST = 32_000;
    private static final int MOST_TRIES = 1000;

    private Ports() {}

    static int free() throws IOException {
        return ThreadLocalRandom.current()
                .ints(MOST_TRIES, LOWEST, HIGHEST)
                .filter(Ports::isFree)
                .findFirst()
                .orElseThrow(() -> new IOException("no port on loopback is free"));
    }

    /** The probe does not listen: a process that is being started just now would inherit it, and hold the port. */
    static boolean isFree(int port) {
        try (Socket probe = new Socket()) {
            probe.setReuseAddress(true);
            probe.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
