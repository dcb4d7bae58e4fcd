package io.lading.common.control;

/** A process's part in the cluster, as a probe sees it. */
public interface Membership extends AutoCloseable {
    /** False if only a restart can help. A database or a broker that is down does not count. */
    boolean isAlive();

    /** Whether it holds its lease and takes work. */
    boolean isReady();

    /** Brings up to date the gauges that have to be read from the store. */
    default void measure() {}

    @Override
    void close();
}
