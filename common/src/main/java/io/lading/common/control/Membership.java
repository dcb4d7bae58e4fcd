package io.lading.common.control;

import io.lading.common.error.LadingException;
import java.util.Optional;

/** A process's part in the cluster, as a probe sees it. */
public interface Membership extends AutoCloseable {
    /** False if only a restart can help. A database or a broker that is down does not count. */
    boolean isAlive();

    /** Whether it holds its lease and takes work. */
    boolean isReady();

    /** Why its process should drain and exit, if it should. */
    default Optional<LadingException> reasonToEnd() {
        return Optional.empty();
    }

    /** Brings up to date the gauges that have to be read from the store. */
    default void measure() {}

    @Override
    void close();

    /** Looks at the control store now, rather than at the next sweep. */
    default void wake() {}
}
