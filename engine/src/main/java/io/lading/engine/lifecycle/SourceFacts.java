package io.lading.engine.lifecycle;

import io.lading.common.source.Offer;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source has now, beside what the ledger remembers of it.
 *
 * @param startsOver whether what has been loaded before does not count: its target is gone, or a person wants it again and that is safe
 * @param accepted the parts that have receipts, oldest first
 * @param lastChange the last load that changed the target, or the run's window of it, if that load completed
 * @param rejectsToRetry the parts that stand for earlier rows which are to be tried again
 * @param pinned the parts that an earlier attempt of this run chose
 */
public record SourceFacts(
        Offer offer,
        boolean startsOver,
        List<SourcePart> accepted,
        @Nullable LastChange lastChange,
        List<SourcePart> rejectsToRetry,
        List<SourcePart> pinned) {
    public record LastChange(LoadRecord record, List<SourcePart> parts) {}
}
