package io.lading.engine.spi;

import io.lading.common.dag.Node;
import io.lading.common.database.Batch;
import java.util.Collection;
import java.util.Locale;

/** The right to write. Every change to a target, to staging or to the ledger goes through it. */
public interface Fences {
    /** The name of a guard that refuses because another attempt has taken over. */
    String GUARD = "fence";

    static String ofTable(String identity) {
        return "table " + identity;
    }

    static String ofStaging(String load) {
        return "staging " + load.toLowerCase(Locale.ROOT);
    }

    static String ofShard(String load, int shard) {
        return "shard " + Node.LoadPart.shardName(load.toLowerCase(Locale.ROOT), shard);
    }

    static String ofStep(String pipeline, String step) {
        return "step " + pipeline + " " + step;
    }

    void take(Collection<String> resources);

    /** Runs the batch, which commits only if the fences are still this writer's. */
    void commit(Batch batch);
}
