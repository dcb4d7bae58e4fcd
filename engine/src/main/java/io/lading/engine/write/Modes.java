package io.lading.engine.write;

import io.lading.common.definition.Target;

/** The one place that names the modes' strategies. */
final class Modes {
    private Modes() {}

    static WriteStrategy of(Target.Mode mode) {
        return switch (mode) {
            case APPEND -> new AppendMode();
            case MERGE -> new MergeMode();
            case HISTORY -> new HistoryMode();
            case WINDOW -> new WindowMode();
            case REPLACE -> new ReplaceMode();
            case VIEW -> throw new IllegalArgumentException("a view has no table to write");
        };
    }
}
