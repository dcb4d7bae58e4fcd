package io.lading.worker.load;

import io.lading.common.database.Batch;
import io.lading.common.database.Catalog;
import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Target;
import io.lading.common.text.Sha256;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.Receipts;
import io.lading.worker.staging.IncomingRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A load's missing target. */
record NewTarget(LoadJob job, IncomingRows rows) {

    /** With its schema. */
    Table create() {
        Catalog catalog = new Catalog(job.session());
        TableName name = job.load().target().table();
        Batch batch = new Batch();
        statements(planned(catalog.ensureSchema(catalog.schemaOf(name)))).forEach(batch::add);
        job.fences().commit(new Receipts(job.session()).voidAll(batch, job.load()));
        return catalog.find(name).orElseThrow();
    }

    Table planned(String schema) {
        Load load = job.load();
        Target target = load.target();
        List<TableColumn> columns = new ArrayList<>();
        if (target.surrogate() != null) {
            columns.add(new TableColumn(
                    job.dialect().fold(target.surrogate()),
                    "bigint",
                    ColumnType.BIGINT,
                    null,
                    false,
                    true,
                    true,
                    false));
        }
        load.storedColumns()
                .forEach(name -> columns.add(
                        column(name, job.dialect().types().storable(rows.type(name)), !load.requires(name))));
        ColumnType flag = ColumnType.of(ColumnType.Kind.BOOLEAN);
        ColumnType timestamp = ColumnType.parse("timestamp");
        if (target.mode() == Target.Mode.HISTORY) {
            ColumnType time = target.effective() == null ? timestamp : rows.type(target.effective());
            columns.addAll(List.of(
                    column(Target.VALID_FROM, time, false),
                    column(Target.VALID_TO, time, true),
                    column(Target.IS_CURRENT, flag, false)));
        } else if (target.deletes() == Target.Deletes.INACTIVE) {
            columns.add(column(Target.IS_ACTIVE, flag, false));
        }
        if (getsInferredMembers()) {
            columns.add(column(Target.IS_INFERRED, flag, false));
        }
        target.audit()
                .forEach((role, name) ->
                        columns.add(column(name, role == Target.Audit.BATCH_ID ? ColumnType.BIGINT : timestamp, true)));
        return new Table(schema, job.dialect().fold(target.table().name()), columns);
    }

    List<Sql> statements(Table table) {
        Dialect dialect = job.dialect();
        Target target = job.load().target();
        SqlFile sql = SqlFile.of(NewTarget.class, "target", dialect.name());
        List<Sql> parts = new ArrayList<>();
        table.columns()
                .forEach(column -> parts.add(
                        column.identity()
                                ? sql.get("surrogate").with("name", dialect.quote(column.name()))
                                : Sql.of(
                                        column.nullable() ? "{} {} NULL" : "{} {} NOT NULL",
                                        dialect.quote(column.name()),
                                        Sql.text(column.typeName()))));
        boolean indexed = !target.key().isEmpty()
                && dialect.types()
                        .canIndex(target.rowKey().stream().map(rows::type).toList());
        Sql key = Sql.join(", ", target.key(), rows::name);
        List<Sql> statements = new ArrayList<>();
        if (indexed && target.mode() == Target.Mode.HISTORY) {
            String index = "lading_" + Sha256.of(table.name()).substring(0, 12);
            Stream.of("one-current-version", "index-versions")
                    .forEach(name -> statements.add(sql.get(name)
                            .with("target", table.quoted(dialect))
                            .with("columns", key)
                            .with("index", Sql.text(index))));
        } else if (indexed) {
            parts.add(sql.get("unique-key").with("columns", key));
        }
        statements.add(0, Sql.of("CREATE TABLE {} ({})", table.quoted(dialect), Sql.join(", ", parts)));
        return statements;
    }

    /** Any pipeline may come to infer members. Only a plain merge treats them rightly without knowing which they are. */
    private boolean getsInferredMembers() {
        Target target = job.load().target();
        boolean isDimension = target.surrogate() != null && !target.key().isEmpty();
        boolean needsFlag = target.mode() == Target.Mode.HISTORY
                || target.mode() == Target.Mode.REPLACE
                || target.deletes() != Target.Deletes.NONE;
        return job.load().storedColumns().stream().noneMatch(Target.IS_INFERRED::equalsIgnoreCase)
                && ((isDimension && needsFlag)
                        || job.definition().pipeline().loads().stream()
                                .flatMap(other -> other.lookups().stream())
                                .anyMatch(lookup -> lookup.missing() == Lookup.Missing.INFER
                                        && lookup.table()
                                                .identity()
                                                .equals(target.table().identity())));
    }

    private TableColumn column(String name, ColumnType type, boolean nullable) {
        return new TableColumn(
                job.dialect().fold(name),
                job.dialect().types().columnType(type).render(),
                type,
                null,
                nullable,
                false,
                false,
                false);
    }
}
