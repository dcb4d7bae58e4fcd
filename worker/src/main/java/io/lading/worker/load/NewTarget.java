package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Catalog;
import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.staging.IncomingRows;
import java.util.ArrayList;
import java.util.List;

/** Creates a load's missing target, with its schema. */
record NewTarget(LoadJob job, IncomingRows rows) {
    Table create() {
        Load load = job.load();
        Target target = load.target();
        Dialect dialect = job.dialect();
        SqlFile sql = SqlFile.of(NewTarget.class, "target", dialect);
        Catalog catalog = new Catalog(job.session());
        List<Sql> parts = new ArrayList<>();
        if (target.surrogate() != null) {
            parts.add(sql.get("surrogate").with("name", rows.name(target.surrogate())));
        }
        for (String column : load.storedColumns()) {
            parts.add(Sql.of(
                    load.requires(column) ? "{} {} NOT NULL" : "{} {} NULL",
                    rows.name(column),
                    dialect.types().columnType(rows.type(column))));
        }
        if (!target.key().isEmpty()
                && dialect.types()
                        .canIndex(target.key().stream().map(rows::type).toList())) {
            parts.add(sql.get("unique-key").with("columns", Sql.join(", ", target.key(), rows::name)));
        }
        Sql name = dialect.quote(
                catalog.ensureSchema(catalog.schemaOf(target.table())),
                dialect.fold(target.table().name()));
        job.fences().commit(new Batch().add(Sql.of("CREATE TABLE {} ({})", name, Sql.join(", ", parts))));
        return catalog.find(target.table()).orElseThrow();
    }
}
