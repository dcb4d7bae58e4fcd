package io.lading.worker.validate;

import io.lading.common.database.DatabaseException;
import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.PinnedFile;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.ValidView;
import java.util.Locale;
import java.util.function.Function;

/** What must hold of a load's rows as a whole before its target is touched. */
public record Gate(LoadJob job, IncomingRows rows) {

    public void pass(LoadRecord checked) {
        limitRejects(checked);
        Load load = job.load();
        String view = (load.name() + Load.VALID_VIEW).toLowerCase(Locale.ROOT);
        if (load.checks().values().stream()
                .anyMatch(check -> check.toLowerCase(Locale.ROOT).contains(view))) {
            new ValidView(job, rows).create(checked);
        }
        load.checks().forEach(this::check);
    }

    /** Rows that are only being tried again do not count, or a few old ones would stop every small delivery. */
    void limitRejects(LoadRecord record) {
        Load load = job.load();
        Verdicts verdicts = new Verdicts(job, record, rows);
        long carriedFiles = job.ledger().files(record.id()).stream()
                .filter(PinnedFile::isCarried)
                .count();
        Function<Sql, Long> carried = some -> carriedFiles == 0
                ? 0
                : rows.count(Sql.of("SELECT s._row FROM ({}) s WHERE s._file <= {}", some, carriedFiles));
        long staged = record.account().staged() - carried.apply(rows.all(false));
        long rejected = record.account().rejected() - carried.apply(rows.judged(Verdict.REJECTED, false));
        if (load.maxRejected().isExceeded(rejected, staged)) {
            job.reporter().account(record);
            throw new LadingException(
                    ErrorCode.TOO_MANY_REJECTS,
                    rejected + " of " + staged
                            + " rows were rejected, which is more than max_rejected (" + load.maxRejected() + "), so "
                            + load.target().table() + " was not touched.\n"
                            + String.join("\n", verdicts.commonestFaults())
                            + "\nSee them with: lading rejects " + record.batchId());
        }
    }

    /** The count makes it one row, whether or not the condition has aggregates of its own. */
    private void check(String name, String condition) {
        Sql query = Sql.of(
                "SELECT COUNT(*) AS valid_rows, CASE WHEN {} THEN 1 ELSE 0 END AS n FROM ({}) s",
                job.expression(condition),
                rows.valid());
        try {
            if (job.session().count(query) == 0) {
                throw new LadingException(
                        ErrorCode.CHECK_FAILED,
                        "The check " + name + " does not hold, so "
                                + job.load().target().table() + " was not touched: " + condition);
            }
        } catch (DatabaseException e) {
            throw e.in("check " + name + ", which is about the valid rows as a whole, as in SUM(amount) > 0");
        }
    }
}
