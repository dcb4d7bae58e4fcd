package io.lading.engine.staging;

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
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceRow;
import io.lading.engine.ledger.Extraction;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Premises;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.spi.RunContext;
import io.lading.engine.spi.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A copy of the text that a load staged, from which a new generation is converted while staging is made anew. */
record RawCopy(StepContext step, Staging staging, RunContext run) {

    /** Makes the copy, together with the new generation's record. */
    LoadRecord keep(LoadRecord earlier, Premises premises) {
        Load load = staging.load();
        Extraction then = earlier.extraction();
        Extraction now = then.redeclared(load);
        places(now, then);
        boolean done = earlier.phase() == LoadRecord.Phase.DONE;
        boolean wouldDouble = done && (!load.isRepeatable() || !load.hasTarget());
        boolean loaded = done || ledger().hasCompletedGeneration(earlier);
        StagingTables tables = staging.tables();
        Sql texts = Sql.join(
                ", ",
                IntStream.range(0, then.columns().size())
                        .mapToObj(i -> Sql.of(
                                "{} AS {}, {}",
                                tables.raw(then.columns().get(i).type(), i),
                                StagingTables.rawName(i),
                                StagingTables.typed(i)))
                        .toList());
        step.session().transaction(() -> {
            step.session().execute(tables.statement("drop-kept"));
            step.session()
                    .execute(tables.statement("keep")
                            .with("place", ledger().rowNumbers(earlier).placeOf(Sql.text("_row")))
                            .with("texts", texts)
                            .with("loaded", Sql.text(loaded ? "1 = 1" : "1 = 0"))
                            .with("would_double", Sql.text(wouldDouble ? "1 = 1" : "1 = 0")));
            step.fences()
                    .commit(new Batch()
                            .add(tables.statement("index-kept"))
                            .add(ledger().add(load, run, now, true, premises, null))
                            .add(ledger().copyParts(earlier)));
        });
        return ledger().find(earlier.runUuid(), load.name()).orElseThrow();
    }

    RowReader open(LoadRecord record, int partNumber) {
        List<Integer> places =
                places(record.extraction(), ledger().before(record).extraction());
        Session session = step.session().companion(step.session().database());
        Cursor cursor;
        try {
            cursor = session.open(staging.tables().statement("kept-rows").with("file", partNumber));
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
        return new RowReader() {
            @Override
            public @Nullable SourceRow next() {
                return cursor.next(row -> {
                    String spellings = row.getString("_spellings");
                    SourceRow.Mark mark = RowStatus.markOf(row.getLong("_mark"));
                    List<SourceRow.Value> values = new ArrayList<>();
                    for (int place : places) {
                        values.add(new SourceRow.Value(
                                requireNonNullElse(
                                        row.getString(
                                                StagingTables.rawName(place).render()),
                                        ""),
                                Spelling.in(spellings, place)));
                    }
                    return new SourceRow(
                            row.getLong("_source_line"),
                            values,
                            row.getString("_malformed"),
                            mark == SourceRow.Mark.ALREADY_LOADED && run.forced() ? SourceRow.Mark.NONE : mark,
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
        Load load = staging.over(record.extraction()).load();
        if (run.forced()
                || (record.extraction().complete()
                        && load.takesCompleteExtract()
                        && !load.target().mode().keepsVersions())) {
            return;
        }
        Extraction then = ledger().before(record).extraction();
        boolean correctsByKey = load.target().mode().onChange() == Target.OnChange.OVERWRITE
                && load.target().mode().replaces() == Target.Scope.NOTHING;
        TypeMapping types = step.session().dialect().types();
        for (Column column : load.columns()) {
            int place = then.placeOf(column.name());
            ColumnType old = then.columns().get(place).type();
            boolean comparable = old.kind() == column.type().kind()
                    || (old.isNumeric() && column.type().isNumeric());
            BiFunction<Sql, ColumnType, Sql> value =
                    (staged, type) -> comparable ? staged : types.display(staged, type);
            long rows = correctsByKey && !load.target().key().contains(column.name())
                    ? 0
                    : step.session()
                            .count(staging.tables()
                                    .statement("count-reread")
                                    .with("before", value.apply(Sql.of("k.{}", StagingTables.typed(place)), old))
                                    .with(
                                            "after",
                                            value.apply(
                                                    Sql.of(
                                                            "r.{}",
                                                            StagingTables.typed(load.columns()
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

    private LoadLedger ledger() {
        return new LoadLedger(step.session());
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
