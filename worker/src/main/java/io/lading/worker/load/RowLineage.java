package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.text.Json;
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
        note(outcome(writes.isKnown(), same), writes.besideTarget(rows.valid(after, through), TargetWrites.ALWAYS));
    }

    /** For rows that are all new, or that each have a verdict by now. */
    void noteByVerdict() {
        Optional<Sql> asRanges = notingRanges();
        if (asRanges.isPresent()) {
            noteJudgedAfter(asRanges.get());
            return;
        }
        note(
                Sql.text("'INSERTED'"),
                from(rows.hasLookupInKey() ? rows.valid(after, through) : rows.validWithoutLookups(after, through)));
    }

    /** Spares the database a reading of the chunk. */
    private Optional<Sql> notingRanges() {
        return RowKeys.numberColumn(job.load())
                .flatMap(key -> record.findings().rangesOf(key.name()))
                .map(all -> all.stream()
                        .filter(range -> range.overlaps(after, through))
                        .toList())
                .flatMap(some -> job.ledger().notingRanges(job.load()).map(noting -> fill(noting)
                        .with("ranges", Json.write(some))));
    }

    static Sql outcome(Sql known, Sql same) {
        return Sql.of("CASE WHEN NOT {} THEN 'INSERTED' WHEN {} THEN 'UNCHANGED' ELSE 'UPDATED' END", known, same);
    }

    private static Sql from(Sql some) {
        return Sql.of("FROM ({}) s", some);
    }

    /** A query of the rows' numbers and outcomes, with what is noted of them. */
    Sql outcomes(Sql outcome, Sql from) {
        return statement("valid-outcomes")
                .with("traced", traced("{}"))
                .with("outcome", outcome)
                .with("from", from);
    }

    /** What is noted of a group of {@link #outcomes}, where a dialect notes them in groups. */
    Optional<Sql> arrays() {
        return statements()
                .find(new RowKeys(job, rows).number().isPresent() ? "arrays-of-number-keys" : "arrays-of-text-keys");
    }

    /** @param validRows the statement that notes the rows which have no verdict, if the load keeps lineage */
    void noteJudgedAfter(Sql validRows) {
        Load load = job.load();
        boolean deletes = load.target().deletes() != Target.Deletes.NONE;
        long staged = record.account().staged();
        boolean hashes =
                (load.target().isAllOrNothing() ? staged : Math.min(staged, load.batchRows())) <= MOST_HASHED_ROWS;
        batch.add(statements().find("group-by-hashing").filter(setting -> hashes))
                .add(validRows);
        if (load.keepsLineage()) {
            // A rejected row's values may not fit the target's types, so only valid ones are compared with it.
            batch.add(noting(statement("judged-outcomes")
                    .with("traced", traced("CASE WHEN k.verdict > 1 THEN {} END"))
                    .with("rows", rows.all(rows.hasLookupInKey()))
                    .with("on_delete_event", Sql.text(deletes ? "'DELETED'" : "'UNCHANGED'"))));
        }
        batch.add(statements().find("group-as-planned").filter(setting -> hashes));
    }

    private void note(Sql ofUnjudged, Sql from) {
        if (job.load().keepsLineage()) {
            noteJudgedAfter(noting(outcomes(ofUnjudged, from)));
        }
    }

    private Sql noting(Sql outcomes) {
        return statement("note-rows").with("outcomes", outcomes).with("arrays", arrays().orElse(Sql.EMPTY));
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
        return fill(statements().get(name));
    }

    private Sql fill(Sql statement) {
        return statement
                .with("load_id", Sql.number(record.id()))
                .with("skip", new Staging(job.session(), job.load()).skipTable())
                .with("after", Sql.number(after))
                .with("through", Sql.number(through));
    }

    private SqlFile statements() {
        return SqlFile.of(RowLineage.class, "target", job.dialect().name());
    }
}
