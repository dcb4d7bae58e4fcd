package io.lading.engine.write;

import java.util.List;

/** Leaves just the extract's rows. With a key it merges, so that rows keep their surrogates, and absent keys go afterwards. */
final class ReplaceMode implements WriteStrategy {
    @Override
    public Chunk chunk(WriteContext context, RowRange rows) {
        return context.writes().target().key().isEmpty()
                ? context.insertAll(
                        context.clearsWith(rows) ? List.of(context.deletes().everything()) : List.of(), rows)
                : new MergeMode().chunk(context, rows);
    }
}
