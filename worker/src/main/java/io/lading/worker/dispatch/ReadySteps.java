package io.lading.worker.dispatch;

import io.lading.common.control.Holder;
import io.lading.common.event.Broker;
import java.time.Duration;
import java.util.function.Consumer;

/** A worker's supply of step-ready events. Only {@link #wakeUp} may be called from a second thread. */
public interface ReadySteps extends AutoCloseable {
    static ReadySteps open(Broker broker, Holder holder) {
        return switch (broker.dispatch()) {
            case SHARE_GROUP -> new ShareGroupSteps(broker, holder);
            case CONSUMER_GROUP -> new ConsumerGroupSteps(broker, holder);
        };
    }

    /** Hands over one event at most, and acknowledges it whatever comes of that: the sweep repeats what is needed. */
    void poll(Duration longest, Consumer<String> taker);

    /** Stays in the group while there is no free slot. */
    void idle();

    void wakeUp();

    @Override
    void close();
}
