package io.lading.common.control;

import java.time.Duration;

/** One member's lease, and whether it has been renewed in time. */
public final class NodeLease {
    private final Nodes nodes;
    private final Nodes.Member member;
    private final Duration length;
    private volatile long renewedNanos;
    private volatile boolean left;

    public NodeLease(Nodes nodes, Nodes.Member member, Duration length) {
        this.nodes = nodes;
        this.member = member;
        this.length = length;
        renew();
    }

    public synchronized void renew() {
        long asked = System.nanoTime();
        if (!left) {
            nodes.renew(member, length);
            renewedNanos = asked;
        }
    }

    public boolean isHeld() {
        return !left && System.nanoTime() - renewedNanos < length.toNanos();
    }

    public synchronized void leave() {
        left = true;
        nodes.leave(member);
    }
}
