package io.lading.common.definition;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a pipeline runs when nobody is there.
 *
 * @param catchUp whether missed slots are run late
 * @param staleAfter how long a run may take, or news may wait, before someone is told
 */
public record Unattended(@Nullable Cron schedule, boolean catchUp, Trigger trigger, Duration staleAfter) {
    public boolean startsByItself() {
        return schedule != null || !trigger.causes().isEmpty();
    }
}
