package io.lading.common.lineage;

import io.lading.common.definition.Load;
import io.lading.common.definition.StepOptions;

/** A table of a connection, by its identity, or files, by their pattern. */
public record Dataset(String connection, String name) implements Comparable<Dataset> {
    /** No connection can have this name. */
    public static final String FILES = "(files)";

    /** From CONNECTION/TABLE. */
    public static Dataset of(String key) {
        return new Dataset(key.substring(0, key.indexOf('/')), key.substring(key.indexOf('/') + 1));
    }

    public static Dataset targetOf(Load load) {
        return new Dataset(load.options().connection(), load.target().table().identity());
    }

    @Override
    public int compareTo(Dataset other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return connection.equals(StepOptions.WAREHOUSE) || connection.equals(FILES) ? name : connection + ":" + name;
    }
}
