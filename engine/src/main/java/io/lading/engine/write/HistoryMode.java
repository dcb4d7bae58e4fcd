package io.lading.engine.write;

/** Keeps a version of each key for each change: from the time of the load, or from the time that each row gives. */
final class HistoryMode implements WriteStrategy {
    @Override
    public Chunk chunk(WriteContext context, RowRange rows) {
        Versions versions = new Versions(context.writes());
        String effective = context.writes().target().effective();
        return effective == null
                ? versions.asOfTheLoad(rows, context.path().hint())
                : versions.asOfEachRow(
                        context.dialect(), effective, context.path().hint());
    }
}
