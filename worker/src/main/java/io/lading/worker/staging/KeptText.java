package io.lading.worker.staging;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.Spelling;
import io.lading.common.database.Batch;
import io.lading.common.database.Cursor;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.TypeMapping;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.source.SourceRow;
import io.lading.worker.source.SourceRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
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
        boolean done = earlier.phase() == LoadRecord.Phase.DONE;
        boolean wouldDouble = done && (!load.isRepeatable() || !load.hasTarget());
        boolean loaded = done || job.ledger().hasCompletedGeneration(earlier);
        Staging staging = new Staging(job.session(), load);
        Sql texts = Sql.join(
                ", ",
                IntStream.range(0, then.columns().size())
                        .mapToObj(i -> {
                            return Sql.of(
                                    "{} AS {}, {}",
                                    staging.raw(then.columns().get(i).type(), i),
                                    Staging.rawName(i),
                                    Staging.typed(i));
                        })
                        .toList());
        job.session().transaction(() -> {
            job.session().execute(staging.statement("drop-kept"));
            job.session()
                    .execute(staging.statement("keep")
                            .with("place", job.ledger().rowNumbers(earlier).placeOf(Sql.text("_row")))
                            .with("texts", texts)
                            .with("loaded", Sql.text(loaded ? "1 = 1" : "1 = 0"))
                            .with("would_double", Sql.text(wouldDouble ? "1 = 1" : "1 = 0")));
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
                    Verdict mark = Verdict.of(row.getLong("_mark"));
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
                            mark == Verdict.ALREADY_LOADED && job.origin().forced() ? null : mark,
                            null);
                });
            }

            @Override
            public void close() {
                session.close();
            }
        };
    }

    /** A merge corrects a row by its key, and a complete extract replaces it. Elsewhere the row as first read would stay. */
    void refuseRereadRows(LoadRecord record) {
        Load load = job.over(record.extraction()).load();
        if (job.origin().forced()
                || (record.extraction().complete()
                        && load.takesCompleteExtract()
                        && load.target().mode() != Target.Mode.HISTORY)) {
            return;
        }
        Extraction then = job.ledger().before(record).extraction();
        TypeMapping types = job.dialect().types();
        for (Column column : load.columns()) {
            int place = then.placeOf(column.name());
            ColumnType old = then.columns().get(place).type();
            boolean comparable = old.kind() == column.type().kind()
                    || (old.isNumeric() && column.type().isNumeric());
            BiFunction<Sql, ColumnType, Sql> value =
                    (staged, type) -> comparable ? staged : types.display(staged, type);
            long rows = load.target().mode() == Target.Mode.MERGE
                            && !load.target().key().contains(column.name())
                    ? 0
                    : job.session()
                            .count(new Staging(job.session(), load)
                                    .statement("count-reread")
                                    .with("before", value.apply(Sql.of("k.{}", Staging.typed(place)), old))
                                    .with(
                                            "after",
                                            value.apply(
                                                    Sql.of(
                                                            "r.{}",
                                                            Staging.typed(load.columns()
                                                                    .indexOf(column))),
                                                    column.type())));
            if (rows > 0) {
                throw new LadingException(
                        ErrorCode.CANNOT_REPROCESS,
                        "Rows that this run has loaded already would now have another "
                                + column.name() + ": " + rows + ". Take the run's rows out of "
                                + load.target().table() + ", then load them all again with: lading reprocess --force");
            }
        }
    }

    private static List<Integer> places(Extraction now, Extraction then) {
        return now.columns().stream()
                .map(column -> {
                    int place = then.placeOf(column.name());
                    if (place < 0) {
                        throw new LadingException(
                                ErrorCode.CANNOT_REPROCESS,
                                "The column '" + column.name()
                                        + "' was not staged, so it cannot be reprocessed. Take it out, or start a new run.");
                    }
                    return place;
                })
                .toList();
    }
}
