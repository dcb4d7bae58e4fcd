package io.lading.common.error;

/** A newer Lading has migrated a store, so this one must leave it alone. */
public final class NewerStoreException extends UsageException {
    public NewerStoreException(String store, int version, int knownVersion) {
        super(
                ErrorCode.NEWER_STORE,
                "The " + store + " store is at version " + version + ", and this Lading knows only version "
                        + knownVersion + ". Upgrade Lading.");
    }
}
