package io.lading.engine.staging;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells, in bounded memory, that a stream of integers has no repeat. Where it cannot be sure, it says that it may have one. */
final class DistinctNumbers {
    private static final int PAGE_BITS = 12;

    /** About 10 MB, for 64 million ids that lie close together. */
    private static final int MOST_PAGES = 16_384;

    private final Map<Long, BitSet> pages = new HashMap<>();
    private long pageNumber;
    private @Nullable BitSet page;
    private long last = Long.MIN_VALUE;
    private boolean ascending = true;
    private boolean unrepeated = true;

    void add(long number) {
        ascending &= number > last;
        last = number;
        if (unrepeated && (isKnown(number) || pages.size() > MOST_PAGES)) {
            unrepeated = false;
            pages.clear();
        }
    }

    boolean areSurelyDistinct() {
        return ascending || unrepeated;
    }

    private boolean isKnown(long number) {
        if (page == null || pageNumber != number >> PAGE_BITS) {
            pageNumber = number >> PAGE_BITS;
            page = pages.computeIfAbsent(pageNumber, unseen -> new BitSet(1 << PAGE_BITS));
        }
        int bit = (int) (number & ((1 << PAGE_BITS) - 1));
        boolean known = page.get(bit);
        page.set(bit);
        return known;
    }
}
