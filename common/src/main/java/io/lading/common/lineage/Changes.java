package io.lading.common.lineage;

import static io.lading.common.lineage.Queries.all;
import static io.lading.common.lineage.Queries.lower;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.delete.ParenthesedDelete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.insert.ParenthesedInsert;
import net.sf.jsqlparser.statement.merge.Merge;
import net.sf.jsqlparser.statement.merge.MergeInsert;
import net.sf.jsqlparser.statement.merge.MergeOperation;
import net.sf.jsqlparser.statement.merge.MergeUpdate;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.update.ParenthesedUpdate;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.jspecify.annotations.Nullable;

/** Notes what a parsed statement writes, and where each written column's values come from. */
final class Changes {
    private final Effects effects;
    private final Queries queries;

    Changes(Effects effects) {
        this.effects = effects;
        this.queries = new Queries(effects, this::read);
    }

    Relation select(Select select) {
        return queries.select(select, null);
    }

    void read(Statement statement, @Nullable Scope outer) {
        if (statement instanceof Select select) {
            queries.select(select, outer);
        } else if (statement instanceof Insert insert) {
            insert(insert instanceof ParenthesedInsert inner ? inner.getInsert() : insert, outer);
        } else if (statement instanceof Update update) {
            update(update instanceof ParenthesedUpdate inner ? inner.getUpdate() : update, outer);
        } else if (statement instanceof Delete delete) {
            delete(delete instanceof ParenthesedDelete inner ? inner.getDelete() : delete, outer);
        } else if (statement instanceof Merge merge) {
            merge(merge, outer);
        }
    }

    private void insert(Insert insert, @Nullable Scope outer) {
        Scope scope = queries.with(insert.getWithItemsList(), outer);
        Relation rows = insert.getSelect() == null ? Relation.NOTHING : queries.select(insert.getSelect(), scope);
        Relation target = effects.open(Queries.nameOf(insert.getTable()));
        effects.write(target);
        List<String> columns =
                columns(insert.getColumns(), target, rows.fields().size());
        if (rows.fields().isEmpty()) {
            columns.stream()
                    .filter(column -> insert.getColumns() == null)
                    .forEach(column -> effects.derive(target, column, rows.originsOf(column)));
        } else if (columns.size() == rows.fields().size()) {
            IntStream.range(0, columns.size())
                    .forEach(i -> effects.derive(
                            target, columns.get(i), rows.fields().get(i).origins()));
        }
        boolean isPaired = rows.fields().isEmpty()
                ? rows.open() == null || (!columns.isEmpty() && insert.getColumns() == null)
                : columns.size() == rows.fields().size();
        if (!isPaired) {
            effects.writeUntraced(target);
        }
    }

    private void update(Update update, @Nullable Scope outer) {
        Scope scope = queries.with(update.getWithItemsList(), outer);
        Relation target = target(update.getTable(), update.getFromItem(), update.getJoins(), scope);
        effects.readToChange(target);
        assign(target, update.getUpdateSets(), scope);
        queries.origins(update.getWhere(), scope);
    }

    private void delete(Delete delete, @Nullable Scope outer) {
        Scope scope = queries.with(delete.getWithItemsList(), outer);
        boolean aliased = !all(delete.getTables()).isEmpty();
        all(delete.getUsingFromItemList()).forEach(item -> queries.from(item, null, scope));
        Relation target = target(
                aliased ? delete.getTables().get(0) : delete.getTable(),
                aliased ? delete.getTable() : null,
                delete.getJoins(),
                scope);
        if (delete.getWhere() != null) {
            effects.readToChange(target);
        }
        queries.origins(delete.getWhere(), scope);
    }

    private void merge(Merge merge, @Nullable Scope outer) {
        Scope scope = queries.with(merge.getWithItemsList(), outer);
        // The source comes first, since a column in VALUES that names no table is its.
        queries.from(merge.getFromItem(), null, scope);
        Relation target = target(merge.getTable(), null, null, scope);
        effects.readToChange(target);
        queries.origins(merge.getOnCondition(), scope);
        for (MergeOperation operation : all(merge.getOperations())) {
            if (operation instanceof MergeUpdate update) {
                assign(target, update.getUpdateSets(), scope);
            } else if (operation instanceof MergeInsert insert) {
                List<Expression> values = all(insert.getValues());
                List<String> columns = columns(insert.getColumns(), target, values.size());
                IntStream.range(0, columns.size() == values.size() ? columns.size() : 0)
                        .forEach(i -> effects.derive(target, columns.get(i), queries.origins(values.get(i), scope)));
            }
        }
    }

    /** In T-SQL the target may be an alias from the statement's own FROM, or a common table expression. */
    private Relation target(Table named, @Nullable FromItem from, @Nullable List<Join> joins, Scope scope) {
        queries.from(from, joins, scope);
        String name = lower(named.getUnquotedName());
        Relation target = Optional.of(name)
                .filter(alias -> named.getSchemaName() == null && named.getAlias() == null)
                .flatMap(alias -> scope.table(alias).or(() -> scope.expression(alias)))
                .orElseGet(() -> effects.open(Queries.nameOf(named)));
        scope.add(named.getAlias() == null ? name : lower(named.getAlias().getUnquotedName()), target);
        effects.write(target);
        return target;
    }

    private void assign(Relation target, List<UpdateSet> sets, Scope scope) {
        for (UpdateSet set : sets) {
            boolean paired = set.getColumns().size() == set.getValues().size();
            for (int i = 0; i < set.getColumns().size(); i++) {
                effects.derive(
                        target,
                        lower(set.getColumns().get(i).getUnquotedColumnName()),
                        queries.origins(paired ? set.getValues().get(i) : set.getValues(), scope));
            }
        }
    }

    private List<String> columns(@Nullable List<Column> listed, Relation target, int values) {
        return listed == null
                ? effects.columnsFilledBy(values, target)
                : listed.stream()
                        .map(column -> lower(column.getUnquotedColumnName()))
                        .toList();
    }
}
