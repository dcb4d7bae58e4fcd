package io.lading.worker.load;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Batch;
import io.lading.common.database.InsertPath;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.Staging;
import io.lading.worker.validate.WindowBounds;
import java.util.List;

/** Makes the statements that change a target, each with the one that counts its rows. */
record TargetWrites(LoadJob job, IncomingRows rows, LoadRecord record, Table table) {
    /** @param allNew true if no incoming key can be in the target */
    Batch apply(Batch batch, long after, long through, InsertPath path, boolean allNew) {
        Target target = job.load().target();
        Sql chunk = rows.valid(record, after, through);
        List<String> stored = job.load().storedColumns();
        List<String> compared = target.mode() == Target.Mode.MERGE
                ? stored.stream()
                        .filter(column -> !target.key().contains(column))
                        .toList()
                : List.of();
        boolean meetsKeys = !allNew && !target.key().isEmpty();
        if (meetsKeys && compared.isEmpty()) {
            batch.add(statement("count-present").with("rows", chunk));
        } else if (meetsKeys) {
            Sql differs = Sql.join(" OR ", compared, this::differs);
            batch.add(statement("count-unchanged").with("rows", chunk).with("differs", differs));
            Sql assignments =
                    Sql.join(", ", compared, column -> Sql.of("{} = {}", name(column), rows.valueIn(table, column)));
            batch.counted(
                    statement("update")
                            .with("rows", chunk)
                            .with("differs", differs)
                            .with("assignments", assignments),
                    count("rows_updated"));
        }
        Sql insert = statement("insert")
                .with("hint", Sql.text(path.hint()))
                .with("columns", Sql.join(", ", stored, this::name))
                .with("values", Sql.join(", ", stored, column -> rows.valueIn(table, column)))
                .with("rows", chunk)
                .with("only_new", meetsKeys ? statement("only-new") : Sql.EMPTY)
                .with("order", target.surrogate() == null ? Sql.EMPTY : Sql.text("ORDER BY s._row"));
        return batch.counted(insert, count("rows_inserted"));
    }

    /** The old row of a rejected key is spared: its new one is faulty, not gone. */
    Batch deleteWindow(Batch batch, boolean inChunks) {
        Load load = job.load();
        TableColumn column = table.requireColumn(requireNonNull(load.target().windowColumn()));
        Sql condition = WindowBounds.of(job, column.name(), column.type()).contain(Sql.of("t.{}", name(column.name())));
        if (!load.target().key().isEmpty() && record.account().rejected() > 0) {
            condition =
                    Sql.of("{} AND NOT {}", condition, statement("has-key-of").with("rows", rows.rejected(true)));
        }
        return batch.counted(
                statement(inChunks ? "delete-some" : "delete")
                        .with("most", Sql.number(load.batchRows()))
                        .with("condition", condition),
                count("rows_deleted"));
    }

    /** An incoming key's old row goes, wherever it lies. */
    Batch deleteIncomingKeys(Batch batch, long after, long through) {
        if (job.load().target().key().isEmpty()) {
            return batch;
        }
        return batch.counted(
                statement("delete")
                        .with("condition", statement("has-key-of").with("rows", rows.valid(record, after, through))),
                count("rows_deleted"));
    }

    Sql checkpoint(long after, long through) {
        return statement("checkpoint").with("after", after).with("through", through);
    }

    Sql balance(long through) {
        return statement("balance")
                .with("through", Sql.number(through))
                .with("skip", new Staging(job.session(), job.load()).skipTable());
    }

    Sql done() {
        return statement("done");
    }

    private Sql differs(String column) {
        Sql stored = Sql.of("t.{}", name(column));
        Sql incoming = rows.valueIn(table, column);
        return statement("differs")
                .with("stored", stored)
                .with("incoming", incoming)
                .with("unequal", job.dialect().types().differs(stored, incoming, table.requireColumn(column)));
    }

    private Sql name(String column) {
        return job.dialect().quote(table.requireColumn(column).name());
    }

    private Sql count(String counter) {
        return job.ledger().count(record, counter);
    }

    private Sql statement(String name) {
        return SqlFile.of(TargetWrites.class, "target", job.dialect())
                .get(name)
                .with("load_id", Sql.number(record.id()))
                .with("target", table.quoted(job.dialect()))
                .with(
                        "same_key",
                        Sql.join(
                                " AND ",
                                job.load().target().key(),
                                column -> Sql.of("t.{} = {}", name(column), rows.valueIn(table, column))));
    }
}
