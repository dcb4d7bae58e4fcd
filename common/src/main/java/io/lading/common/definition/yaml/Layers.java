package io.lading.common.definition.yaml;

import java.util.Optional;

/** Mappings of which one overrides another, read as if they were one. */
interface Layers {
    /** The mapping whose entry counts. */
    Yaml holderOf(Key<?> key);

    default Yaml get(Key<?> key) {
        return holderOf(key).get(key);
    }

    default <T> Optional<T> read(Key<T> key) {
        return holderOf(key).read(key);
    }

    default <T> T value(Key<T> key) {
        return holderOf(key).value(key);
    }
}
