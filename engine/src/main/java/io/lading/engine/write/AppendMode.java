package io.lading.engine.write;

import io.lading.common.definition.Target;
import java.util.List;

/** Adds rows, and leaves those that are there. */
final class AppendMode implements WriteStrategy {
    @Override
    public Chunk chunk(WriteContext context, RowRange rows) {
        TargetWrites writes = context.writes();
        if (context.meetsNoKeys()) {
            return context.insertAll(List.of(), rows);
        }
        // Even an append fills in an inferred member.
        return writes.table().column(Target.IS_INFERRED).isPresent()
                ? MergeMode.overwrite(context, rows, writes.managed().isInferred())
                : MergeMode.addMissing(context, rows);
    }
}
