package io.lading.engine.write;

import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.RowKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes the statements that note the key and the outcome of the staged rows in a range. Unchanged ones are only counted. */
public record RowLineage(WriteDialect dialect, IncomingRows rows, LoadRecord record, RowRange range) {
    /** None if the load keeps no lineage. */
    List<Sql> note(Chunk.Outcomes outcomes) {
        if (!rows.load().keepsLineage()) {
            return List.of();
        }
        if (outcomes instanceof Chunk.ByComparison comparison) {
            return andRowsWithStatus(noting(changedOnly(outcomes(comparison))));
        }
        return andRowsWithStatus(notingRanges()
                .orElseGet(() -> noting(outcomes(
                        Sql.text("'INSERTED'"),
                        Sql.of(
                                "FROM ({}) s",
                                rows.hasLookupInKey()
                                        ? rows.valid(range.after(), range.through())
                                        : rows.validWithoutLookups(range.after(), range.through()))))));
    }

    /** A query of the rows' numbers and outcomes, with what is noted of them. */
    public Sql outcomes(Chunk.ByComparison comparison) {
        return outcomes(
                Sql.of(
                        "CASE WHEN NOT {} THEN 'INSERTED' WHEN {} THEN 'UNCHANGED' ELSE 'UPDATED' END",
                        comparison.known(),
                        comparison.same()),
                comparison.from());
    }

    /**
     * Adds the statement for the rows that are left out.
     *
     * @param validRows the statement that notes the rows which have no status
     */
    public List<Sql> andRowsWithStatus(Sql validRows) {
        Load load = rows.load();
        List<Sql> statements = new ArrayList<>(List.of(validRows));
        if (load.keepsLineage()) {
            // A rejected row's values may not fit the target's types, so only valid ones are compared with it.
            statements.add(noting(changedOnly(statement("status-outcomes")
                    .with("traced", traced("CASE WHEN k.verdict > 1 THEN {} END"))
                    .with("rows", rows.all(rows.hasLookupInKey()))
                    .with(
                            "on_delete_event",
                            Sql.text(
                                    load.target().deletes() != Target.Deletes.IGNORE ? "'DELETED'" : "'UNCHANGED'")))));
        }
        return dialect.tunedForLineage(statements, rowsPerChunk());
    }

    private long rowsPerChunk() {
        long staged = record.counts().staged();
        return rows.load().target().isAllOrNothing()
                ? staged
                : Math.min(staged, rows.load().batchRows());
    }

    public boolean hasNumberKey() {
        return rows.staging().numberKey().isPresent();
    }

    /** Spares the database a reading of the chunk. */
    private Optional<Sql> notingRanges() {
        return rows.staging()
                .numberKey()
                .flatMap(key -> record.profile().rangesOf(key.name()))
                .flatMap(all -> dialect.noteRanges(all.stream()
                        .filter(each -> each.overlaps(range.after(), range.through()))
                        .toList()))
                .map(this::fill);
    }

    private Sql outcomes(Sql outcome, Sql from) {
        return statement("valid-outcomes")
                .with("traced", traced("{}"))
                .with("outcome", outcome)
                .with("from", from);
    }

    private Sql changedOnly(Sql outcomes) {
        return statement("changed-only")
                .with(
                        "outcomes",
                        dialect.template(WriteDialect.Write.EVALUATED_ONCE).with("query", outcomes));
    }

    private Sql noting(Sql outcomes) {
        return fill(dialect.noteRows(outcomes, hasNumberKey()));
    }

    private Sql traced(String aroundTargetKey) {
        RowKeys keys = new RowKeys(rows);
        Optional<Sql> number = keys.number().map(key -> Sql.of("CAST({} AS bigint)", key));
        return statement("traced")
                .with("key_number", number.orElse(Sql.text("CAST(NULL AS bigint)")))
                .with("source_key", number.isPresent() ? keys.oddSpellingOfNumber() : keys.source())
                .with(
                        "target_key",
                        number.isPresent()
                                ? rows.dialect().types().display(Sql.value(null), null)
                                : Sql.of(aroundTargetKey, keys.targetUnlessSame()));
    }

    private Sql statement(String name) {
        return fill(TargetWrites.SQL.get(name));
    }

    private Sql fill(Sql statement) {
        return statement
                .with("load_id", Sql.number(record.id()))
                .with("locks", LoadLedger.lineageLocks(rowsPerChunk()))
                .with("skip", rows.staging().skipTable())
                .with("after", Sql.number(range.after()))
                .with("through", Sql.number(range.through()));
    }
}
