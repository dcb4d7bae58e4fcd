package io.lading.common.lineage;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.definition.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.TableFunction;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/**
 * Follows a parsed query's columns back to stored ones, and notes every table that it meets.
 *
 * @param readChange for a common table expression that writes
 */
record Queries(Effects effects, BiConsumer<Statement, Scope> readChange) {
    /** A table's name; one of another database keeps that database's as part of its schema. */
    static TableName nameOf(Table table) {
        String schema = table.getUnquotedSchemaName();
        String database = table.getUnquotedDatabaseName();
        return new TableName(
                database == null ? schema : database + "." + requireNonNullElse(schema, "dbo"),
                table.getUnquotedName());
    }

    static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static <T> List<T> all(@Nullable List<T> parsed) {
        return parsed == null ? List.of() : parsed;
    }

    Relation select(Select select, @Nullable Scope outer) {
        Scope scope = with(select.getWithItemsList(), outer);
        if (select instanceof PlainSelect plain) {
            return plain(plain, scope);
        }
        if (select instanceof SetOperationList parts) {
            return parts.getSelects().stream()
                    .map(part -> select(part, scope))
                    .reduce(Relation::union)
                    .orElse(Relation.NOTHING);
        }
        if (select instanceof Values values) {
            origins(values.getExpressions(), scope);
        }
        return select instanceof ParenthesedSelect inner ? select(inner.getSelect(), scope) : Relation.NOTHING;
    }

    /** A new scope, with these common table expressions. */
    Scope with(@Nullable List<WithItem<?>> items, @Nullable Scope outer) {
        Scope scope = new Scope(outer);
        for (WithItem<?> item : all(items)) {
            String name = lower(item.getUnquotedAliasName());
            // It may speak of itself.
            scope.define(name, Relation.NOTHING);
            if (item.getStatement() instanceof Select query) {
                scope.define(
                        name,
                        select(query, scope)
                                .renamed(all(item.getWithItemList()).stream()
                                        .map(Queries::nameOf)
                                        .toList()));
            } else {
                readChange.accept(item.getStatement(), scope);
            }
        }
        return scope;
    }

    void from(@Nullable FromItem first, @Nullable List<Join> joins, Scope scope) {
        if (first instanceof ParenthesedFromItem group) {
            from(group.getFromItem(), group.getJoins(), scope);
        } else if (first != null) {
            Alias alias = first.getAlias();
            scope.add(
                    alias != null
                            ? lower(alias.getUnquotedName())
                            : first instanceof Table table ? lower(table.getUnquotedName()) : "",
                    relation(first, scope)
                            .renamed(
                                    alias == null
                                            ? List.of()
                                            : all(alias.getAliasColumns()).stream()
                                                    .map(column -> lower(column.name))
                                                    .toList()));
        }
        for (Join join : all(joins)) {
            from(join.getFromItem(), null, scope);
            join.getOnExpressions().forEach(condition -> origins(condition, scope));
        }
    }

    Set<Relation.Origin> origins(@Nullable Expression expression, Scope scope) {
        Set<Relation.Origin> origins = new HashSet<>();
        if (expression == null) {
            return origins;
        }
        expression.accept(
                new ExpressionVisitorAdapter<@Nullable Void>() {
                    @Override
                    public <S> @Nullable Void visit(Column column, S context) {
                        String name = lower(column.getUnquotedColumnName());
                        origins.addAll(
                                column.getTable() == null || column.getTable().getName() == null
                                        ? scope.originsOf(name)
                                        : scope.table(lower(column.getTable().getUnquotedName()))
                                                .map(relation -> relation.originsOf(name))
                                                .orElse(Set.of()));
                        return null;
                    }

                    @Override
                    public <S> @Nullable Void visit(Function function, S context) {
                        call(function);
                        return super.visit(function, context);
                    }

                    @Override
                    public <S> @Nullable Void visit(Select query, S context) {
                        select(query, scope).fields().forEach(field -> origins.addAll(field.origins()));
                        return null;
                    }

                    @Override
                    public <S> @Nullable Void visit(ParenthesedSelect query, S context) {
                        return visit((Select) query, context);
                    }

                    @Override
                    public <S> @Nullable Void visit(AnyComparisonExpression comparison, S context) {
                        return visit(comparison.getSelect(), context);
                    }
                },
                null);
        return origins;
    }

    private void call(Function function) {
        List<String> parts = all(function.getMultipartName());
        if (!parts.isEmpty() && parts.size() <= 2 && !parts.contains(null)) {
            effects.callIfDefined(TableName.parse(String.join(".", parts)));
        }
    }

    private Relation relation(FromItem item, Scope scope) {
        if (item instanceof Table table) {
            return Optional.of(table)
                    .filter(named -> named.getSchemaName() == null)
                    .flatMap(named -> scope.expression(lower(named.getUnquotedName())))
                    .orElseGet(() -> effects.read(nameOf(table)));
        }
        if (item instanceof TableFunction function) {
            origins(function.getFunction(), scope);
        }
        return item instanceof Select query ? select(query, scope) : Relation.NOTHING;
    }

    private Relation plain(PlainSelect select, Scope scope) {
        from(select.getFromItem(), select.getJoins(), scope);
        origins(select.getWhere(), scope);
        origins(select.getHaving(), scope);
        List<Relation.Field> fields = new ArrayList<>();
        List<Relation> starred = new ArrayList<>();
        for (SelectItem<?> item : select.getSelectItems()) {
            if (item.getExpression() instanceof AllColumns star) {
                List<Relation> some = star instanceof AllTableColumns of
                        ? scope.table(lower(of.getTable().getUnquotedName())).stream()
                                .toList()
                        : List.copyOf(scope.all());
                some.forEach(relation -> fields.addAll(relation.fields()));
                starred.addAll(some);
            } else {
                // T-SQL's "name = value" gives a name too.
                fields.add(new Relation.Field(
                        nameOf(item),
                        origins(
                                assignment(item)
                                        .map(EqualsTo::getRightExpression)
                                        .orElse(item.getExpression()),
                                scope)));
            }
        }
        List<String> open = starred.stream()
                .flatMap(relation -> Stream.ofNullable(relation.open()))
                .toList();
        Relation result = new Relation(
                fields,
                scope.all().size() == 1 ? scope.all().iterator().next().table() : null,
                open.size() == 1 ? open.get(0) : null);
        Stream.concat(all(select.getIntoTables()).stream(), Stream.ofNullable(select.getIntoTempTable()))
                .forEach(target -> effects.selectInto(nameOf(target), result, select.getIntoTempTable() != null));
        return result;
    }

    private static Optional<EqualsTo> assignment(SelectItem<?> item) {
        return item.getAlias() == null && item.getExpression() instanceof EqualsTo equals
                ? Optional.of(equals)
                : Optional.empty();
    }

    private static String nameOf(SelectItem<?> item) {
        Expression named = assignment(item).map(EqualsTo::getLeftExpression).orElse(item.getExpression());
        return item.getAlias() != null
                ? lower(item.getAlias().getUnquotedName())
                : named instanceof Column column ? lower(column.getUnquotedColumnName()) : "";
    }
}
