package io.lading.worker.staging;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Batch;
import io.lading.common.database.Cursor;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.worker.convert.Spelling;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.source.SourceRow;
import io.lading.worker.source.SourceRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A copy of the text that a load staged, from which a new generation is converted while staging is made anew. */
record KeptText(LoadJob job) {

    /** Makes the copy, together with the new generation's record. */
    LoadRecord keep(LoadRecord earlier) {
        Load load = job.load();
        Extraction then = earlier.extraction();
        Extraction now =
                load.columns().isEmpty() ? then : Extraction.of(load.columns(), then.complete(), then.bounds());
        places(now, then);
        boolean wouldDouble = earlier.phase() == LoadRecord.Phase.DONE && (!load.isRepeatable() || !load.hasTarget());
        Staging staging = new Staging(job.session(), load);
        Sql texts = Sql.join(
                ", ",
                IntStream.range(0, then.columns().size())
                        .mapToObj(i -> {
                            Extraction.StagedColumn column = then.columns().get(i);
                            return Sql.of(
                                    "{} AS {}",
                                    staging.raw(new ColumnType(column.kind(), column.size(), column.scale()), i),
                                    Staging.rawName(i));
                        })
                        .toList());
        job.session().transaction(() -> {
            job.session().execute(staging.statement("drop-kept"));
            job.session()
                    .execute(staging.statement("keep")
                            .with("texts", texts)
                            .with("loaded", Sql.text(wouldDouble ? "1 = 1" : "1 = 0")));
            job.fences()
                    .commit(new Batch()
                            .add(staging.statement("index-kept"))
                            .add(job.ledger().add(load, job.origin(), now, true, null))
                            .add(job.ledger().copyFiles(earlier)));
        });
        return job.ledger().find(earlier.runUuid(), load.name()).orElseThrow();
    }

    SourceRows open(LoadRecord record, int fileNumber) {
        List<Integer> places =
                places(record.extraction(), job.ledger().before(record).extraction());
        Session session = job.session().companion(job.session().database());
        Cursor cursor;
        try {
            cursor = session.open(new Staging(job.session(), job.load())
                    .statement("kept-rows")
                    .with("file", fileNumber));
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
        return new SourceRows() {
            @Override
            public @Nullable SourceRow next() {
                return cursor.next(row -> {
                    String spellings = row.getString("_spellings");
                    List<SourceRow.Value> values = new ArrayList<>();
                    for (int place : places) {
                        values.add(new SourceRow.Value(
                                requireNonNullElse(
                                        row.getString(Staging.rawName(place).render()), ""),
                                Spelling.in(spellings, place)));
                    }
                    return new SourceRow(
                            row.getLong("_source_line"),
                            values,
                            row.getString("_malformed"),
                            Verdict.of(row.getLong("_mark")),
                            null);
                });
            }

            @Override
            public void close() {
                session.close();
            }
        };
    }

    private static List<Integer> places(Extraction now, Extraction then) {
        return now.columns().stream()
                .map(column -> {
                    int place = then.placeOf(column.name());
                    if (place < 0) {
                        throw new LadingException("The column '" + column.name()
                                + "' was not staged, so it cannot be reprocessed. Take it out, or start a new run.");
                    }
                    return place;
                })
                .toList();
    }
}
