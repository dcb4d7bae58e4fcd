package io.lading.worker.dispatch;

import java.time.Duration;
import java.util.function.Consumer;

/** A worker's supply of step-ready events. Only {@link #wakeUp} may be called from a second thread. */
public interface ReadySteps extends AutoCloseable {

    /** Hands over one event at most, and acknowledges it whatever comes of that: the sweep repeats what is needed. */
    void poll(Duration longest, Consumer<String> taker);

    /** Stays in the group while there is no free slot. */
    void idle();

    void wakeUp();

    @Override
    void close();
}
