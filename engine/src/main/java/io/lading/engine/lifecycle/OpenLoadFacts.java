package io.lading.engine.lifecycle;

import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.write.TargetIdentity;

/**
 * What has become of an open load's target.
 *
 * @param rowsThere counted no further than the rows that the load has inserted
 * @param leftRows whether the target had rows when the load's last chunk committed
 */
public record OpenLoadFacts(LoadRecord record, TargetIdentity.State target, long rowsThere, boolean leftRows) {
    /** What to do with the load. */
    public enum Next {
        GO_ON,
        /** Nothing that it wrote is left, so it counts as not begun. */
        REWIND,
        /** Some of it may be left. */
        STOP
    }

    public Next next() {
        if (target.startsOver() || (leftRows && rowsThere == 0)) {
            return Next.REWIND;
        }
        return target == TargetIdentity.State.NEW_WITH_ROWS
                        || (leftRows && rowsThere < record.counts().inserted())
                ? Next.STOP
                : Next.GO_ON;
    }
}
