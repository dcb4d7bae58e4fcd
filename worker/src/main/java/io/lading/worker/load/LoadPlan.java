package io.lading.worker.load;

import io.lading.common.counts.RowCounts;
import io.lading.common.database.Batch;
import io.lading.common.database.Catalog;
import io.lading.common.database.InsertPath;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Column;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.error.LadingException;
import io.lading.worker.ledger.Extraction;
import io.lading.worker.ledger.Findings;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.source.database.DatabaseIntake;
import io.lading.worker.source.database.SourceTable;
import io.lading.worker.staging.IncomingRows;
import io.lading.worker.staging.ValidView;
import io.lading.worker.validate.TargetFit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a load would do to the database as it is now. Making it changes nothing.
 *
 * @param logging whether its inserts would be minimally logged, and why
 * @param problems what would fail it
 * @param mismatches values that its target could not hold, and that would be rejected
 */
public record LoadPlan(
        String load,
        String target,
        String logging,
        List<String> problems,
        List<String> mismatches,
        List<String> statements) {

    /** A target that it would create is added to the workplace's planned tables, for later lookups. */
    public static LoadPlan of(LoadJob declared) {
        Load load = declared.load();
        try {
            List<Column> columns = load.columns();
            if (load.source() instanceof DatabaseSource source) {
                try (SourceTable table = new SourceTable(declared, source)) {
                    columns = new DatabaseIntake(declared, source).columns(table);
                }
            }
            Extraction extraction = Extraction.of(columns, load.takesCompleteExtract() && !load.isChangeFeed(), null);
            return of(declared.over(extraction), extraction);
        } catch (LadingException e) {
            return new LoadPlan(
                    load.name(), load.target().table().toString(), "", List.of(e.getMessage()), List.of(), List.of());
        }
    }

    private static LoadPlan of(LoadJob job, Extraction extraction) {
        Load load = job.load();
        Session session = job.session();
        TableName name = load.target().table();
        long chunk = load.batchRows();
        LoadRecord record = new LoadRecord(
                0,
                load.name(),
                name.toString(),
                job.origin(),
                LoadRecord.Phase.CHECKED,
                "",
                "",
                false,
                extraction,
                null,
                Instant.now(),
                null,
                null,
                0,
                0,
                Findings.NONE,
                new RowCounts(chunk, 0, 0, 0, 0, 0, 0));
        IncomingRows rows = new IncomingRows(job);
        if (!load.hasTarget()) {
            return new LoadPlan(
                    load.name(),
                    name + " (a view)",
                    "no table is written",
                    List.of(),
                    List.of(),
                    List.of(session.database().show(new ValidView(job, rows).definition(record))));
        }
        Optional<Table> existing = new Catalog(session).find(name);
        NewTarget fresh = new NewTarget(job, rows);
        Table table = existing.orElseGet(() -> fresh.planned(job.dialect().fold(new Catalog(session).schemaOf(name))));
        job.place().plannedTables().putIfAbsent(name.identity(), table);
        List<Sql> statements = new ArrayList<>(existing.isPresent() ? List.of() : fresh.statements(table));
        List<String> mismatches = existing.map(found -> new TargetFit(job, rows, found).mismatches())
                .orElse(List.of());
        InsertPath path = existing.isPresent()
                ? job.dialect().insertPath(session, table)
                : job.dialect().insertPathOfNewTable(session);

        TargetWrites writes = new TargetWrites(job, rows, record, table);
        Removals removals = new Removals(writes);
        Chunks chunks = new Chunks(writes, removals, existing.isEmpty(), true);
        Batch batch = new Batch();
        chunks.write(batch, 0, chunk, path, true);
        removals.afterLastChunk(batch);
        batch.items().forEach(item -> statements.add(item.statement()));
        String logging = (path.minimallyLogged() ? "minimally logged: " : "fully logged: ")
                + path.reason()
                + (load.target().atomic() && existing.isPresent()
                        ? chunks.partitionSwitch().isPresent() ? "; by partition switch" : "; in one transaction"
                        : "");
        return new LoadPlan(
                load.name(),
                table + (existing.isPresent() ? "" : " (to be created)"),
                logging,
                List.of(),
                mismatches,
                statements.stream().map(session.database()::show).toList());
    }
}
