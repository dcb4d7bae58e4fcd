package io.lading.engine.staging;

/** A set of well-mixed numbers. It grows only as it fills, so that a small one stays in the processor's cache. */
final class Fingerprints {
    private static final long FREE = 0;

    private long[] slots = new long[16];
    private int size;

    boolean contains(long fingerprint) {
        return slots[slotOf(fingerprint)] != FREE;
    }

    /** For one that it does not contain. */
    void add(long fingerprint) {
        if (++size > slots.length / 2) {
            long[] full = slots;
            slots = new long[2 * full.length];
            for (long known : full) {
                slots[slotOf(known)] = known;
            }
        }
        slots[slotOf(fingerprint)] = fingerprint;
    }

    private int slotOf(long fingerprint) {
        int slot = (int) fingerprint & (slots.length - 1);
        while (slots[slot] != fingerprint && slots[slot] != FREE) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
