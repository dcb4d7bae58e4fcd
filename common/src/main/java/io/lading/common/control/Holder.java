package io.lading.common.control;

import java.util.UUID;

/** Who carries a run: the cluster, or the one process that started it. Its coordinators and workers touch no other's. */
public record Holder(String id) {
    public static final Holder CLUSTER = new Holder("cluster");

    public static Holder ofOwn() {
        return new Holder(UUID.randomUUID().toString());
    }

    public boolean isCluster() {
        return equals(CLUSTER);
    }
}
