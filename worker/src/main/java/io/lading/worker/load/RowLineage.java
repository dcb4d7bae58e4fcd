package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.RowKeys;
import io.lading.worker.staging.Staging;
import java.util.Optional;

/** Makes the statements that note each staged row's key and outcome, in the transaction of its chunk. */
record RowLineage(LoadJob job, IncomingRows rows, LoadRecord record, Batch batch, long after, long through) {
    /** A hash table's arrays grow past the memory that the server allows it. */
    private static final long MOST_HASHED_ROWS = 1_000_000;

    /**
     * Before the chunk is written, while the target still shows what is new.
     *
     * @param known true for a row whose key the target has
     * @param same true for one that would change nothing
     */
    void noteAgainstTarget(Sql known, Sql same) {
        note(outcome(known, same), from(rows.valid(after, through)));
    }

    /** The same by a join, for a target that has each key once. The conditions speak of its row as t. */
    void noteBesideTarget(TargetWrites writes, Sql same) {
        note(
                outcome(writes.isKnown(), same),
                writes.statement("beside-target").with("rows", rows.valid(after, through)));
    }

    /** For rows that are all new, or that each have a verdict by now. */
    void noteByVerdict() {
        note(
                Sql.text("'INSERTED'"),
                from(rows.hasLookupInKey() ? rows.valid(after, through) : rows.validWithoutLookups(after, through)));
    }

    private static Sql outcome(Sql known, Sql same) {
        return Sql.of("CASE WHEN NOT {} THEN 'INSERTED' WHEN {} THEN 'UNCHANGED' ELSE 'UPDATED' END", known, same);
    }

    private static Sql from(Sql some) {
        return Sql.of("FROM ({}) s", some);
    }

    /** What {@link #noting} needs of an incoming row, besides its number and its outcome. */
    Sql traced() {
        return traced("{}");
    }

    /** The statement that notes the rows of a query. */
    Sql noting(Sql outcomes) {
        return statement("note-rows").with("outcomes", outcomes);
    }

    /** @param validRows adds the statement that notes the rows which have no verdict */
    void noteJudgedAfter(Runnable validRows) {
        boolean deletes = job.load().target().deletes() != Target.Deletes.NONE;
        Load load = job.load();
        long staged = record.account().staged();
        boolean hashes =
                (load.target().isAllOrNothing() ? staged : Math.min(staged, load.batchRows())) <= MOST_HASHED_ROWS;
        batch.add(statements().find("group-by-hashing").filter(setting -> hashes));
        validRows.run();
        // A rejected row's values may not fit the target's types, so only valid ones are compared with it.
        batch.add(noting(statement("judged-outcomes")
                        .with("traced", traced("CASE WHEN k.verdict > 1 THEN {} END"))
                        .with("rows", rows.all(rows.hasLookupInKey()))
                        .with("on_delete_event", Sql.text(deletes ? "'DELETED'" : "'UNCHANGED'"))))
                .add(statements().find("group-as-planned").filter(setting -> hashes));
    }

    private void note(Sql ofUnjudged, Sql from) {
        if (job.load().keepsLineage()) {
            noteJudgedAfter(() -> batch.add(noting(statement("valid-outcomes")
                    .with("traced", traced())
                    .with("outcome", ofUnjudged)
                    .with("from", from))));
        }
    }

    private Sql traced(String aroundTargetKey) {
        RowKeys keys = new RowKeys(job, rows);
        Optional<Sql> number =
                keys.number().flatMap(key -> statements().find("key-number").map(cast -> cast.with("key", key)));
        return statement("traced")
                .with("key_number", number.orElse(Sql.text("CAST(NULL AS bigint)")))
                .with("source_key", number.isPresent() ? keys.oddSpellingOfNumber() : keys.source())
                .with(
                        "target_key",
                        number.isPresent()
                                ? job.dialect().types().display(Sql.value(null), null)
                                : Sql.of(aroundTargetKey, keys.targetUnlessSame()));
    }

    private Sql statement(String name) {
        return statements()
                .get(name)
                .with("load_id", Sql.number(record.id()))
                .with("skip", new Staging(job.session(), job.load()).skipTable())
                .with("after", Sql.number(after))
                .with("through", Sql.number(through));
    }

    private SqlFile statements() {
        return SqlFile.of(RowLineage.class, "target", job.dialect());
    }
}
