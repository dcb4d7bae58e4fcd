package io.lading.engine.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.database.TypeMapping;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Widening;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.engine.ledger.Extraction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a source's columns differ from its target's, in a load that declares none. A target is only ever added to and widened.
 *
 * @param before what the last load that completed had; null if none has
 * @param isOwn whether Lading has created the target
 */
public record Drift(
        WriteDialect dialect,
        Load load,
        List<Column> source,
        Table target,
        @Nullable Extraction before,
        boolean isOwn) {
    /** A change to the target: in words, as a statement, and the column as it will be. */
    public record Alteration(String words, Sql statement, TableColumn column) {}

    /** The source's columns. Those that the target computes, or is to do without, are not stored. */
    public List<Column> columns() {
        return source.stream()
                .map(column -> Column.plain(
                        column.name(),
                        column.type(),
                        false,
                        target.column(column.name())
                                .map(stored -> !stored.computed())
                                .orElse(policy() != Target.NewColumns.IGNORE)))
                .toList();
    }

    /** The columns that the target's old rows have no values in yet, whoever has added them. */
    public List<String> filled() {
        return stored().filter(column -> target.column(column.name()).isEmpty()
                        || hasMoved(column)
                        || (before != null
                                && earlier(column)
                                        .filter(Extraction.StagedColumn::store)
                                        .flatMap(old -> Widening.of(old.type(), column.type()))
                                        .isEmpty()))
                .map(Column::name)
                .toList();
    }

    /** The columns that the source has lost since the last load. */
    public List<String> gone() {
        return Stream.ofNullable(before)
                .flatMap(last -> last.columns().stream())
                .map(Extraction.StagedColumn::name)
                .filter(name -> target.column(name).isPresent()
                        && source.stream().noneMatch(column -> column.name().equalsIgnoreCase(name)))
                .filter(name -> !load.omits(name) && !load.derive().containsKey(name) && !load.isLookup(name))
                .toList();
    }

    /** It fails if a person has to decide. */
    public List<Alteration> alterations() {
        requireSameKey();
        List<Alteration> added = stored().filter(
                        column -> target.column(column.name()).isEmpty())
                .map(this::addition)
                .toList();
        if (!added.isEmpty() && policy() == Target.NewColumns.FAIL) {
            throw new LadingException(
                    ErrorCode.TABLE_MISMATCH,
                    target + " has no column '"
                            + added.stream().map(each -> each.column().name()).collect(Collectors.joining("' or '"))
                            + "', which the source has. Set new_columns to add or ignore, or run:\n"
                            + added.stream()
                                    .map(each -> each.statement().render() + ";")
                                    .collect(Collectors.joining("\n")));
        }
        return Stream.concat(added.stream(), stored().flatMap(column -> widening(column).stream()))
                .toList();
    }

    /** The target as it will be. */
    public Table altered() {
        Map<String, TableColumn> columns = new LinkedHashMap<>();
        Stream.concat(target.columns().stream(), alterations().stream().map(Alteration::column))
                .forEach(column -> columns.put(column.name(), column));
        return new Table(target.schema(), target.name(), List.copyOf(columns.values()), target.memoryOptimized());
    }

    /** A column that has been dropped and added again, or has taken another's name, stands behind one that it used to precede. */
    private boolean hasMoved(Column column) {
        return before != null
                && before.placeOf(column.name()) >= 0
                && load.isRepeatable()
                && source.subList(0, source.stream().map(Column::name).toList().indexOf(column.name())).stream()
                        .anyMatch(other -> requireNonNull(before).placeOf(other.name())
                                > requireNonNull(before).placeOf(column.name()));
    }

    private void requireSameKey() {
        List<String> key = load.target().key();
        List<String> old = before == null ? null : before.listedKey();
        Function<List<String>, Set<String>> inAnyOrder = names ->
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        if (old != null
                && load.listedKey().isPresent()
                && !inAnyOrder.apply(old).equals(inAnyOrder.apply(key))) {
            old.stream().filter(load::omits).findFirst().ifPresent(column -> {
                throw new LadingException(
                        ErrorCode.SOURCE_MISMATCH,
                        "'omit' leaves out " + column + ", which is part of the key of "
                                + load.source().label() + ", so " + target
                                + " was not touched. Take it out of 'omit', or put it in 'sensitive' instead.");
            });
            Function<List<String>, String> spell = names -> names.isEmpty() ? "none" : names.toString();
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    "The key of " + load.source().label() + " has changed from " + spell.apply(old) + " to "
                            + spell.apply(key) + ", so " + target
                            + " was not touched. To load it anew by the new key, rename or drop it, and resume. To keep it, give the table a 'key' in 'overrides'.");
        }
    }

    private Alteration addition(Column column) {
        TableColumn added = typed(dialect.database().fold(column.name()), column.type(), null, true);
        return new Alteration(
                "Added the column " + added.name() + " " + added.typeName() + " to " + target + ".",
                statement(WriteDialect.Write.ADD_COLUMN, added),
                added);
    }

    /** A column that the user made narrower than its source's stays so, as long as that stays as it is. */
    private Optional<Alteration> widening(Column column) {
        TableColumn stored = target.column(column.name()).orElse(null);
        ColumnType old = earlier(column)
                .map(Extraction.StagedColumn::type)
                .orElse(isOwn && stored != null ? requireNonNullElse(stored.type(), column.type()) : column.type());
        if (stored == null || old.equals(column.type())) {
            return Optional.empty();
        }
        TypeMapping types = dialect.database().types();
        Optional<ColumnType> wider = Optional.ofNullable(stored.type())
                .flatMap(has -> Widening.of(has, column.type()))
                .filter(type -> types.storable(type).equals(type) || !type.isBounded());
        if (wider.isEmpty() && !column.type().fitsKindOf(stored.type())) {
            throw new LadingException(
                    ErrorCode.TABLE_MISMATCH,
                    "The source's column " + column.name() + " has changed from "
                            + types.columnType(old).render() + " to "
                            + types.columnType(column.type()).render() + ", which " + target
                            + " cannot hold, so that was not touched. Alter its column to the new type, or rename it to keep its values, and resume.");
        }
        return wider.map(types::storable)
                .filter(type -> !type.equals(stored.type())
                        && !Widening.of(old, column.type()).equals(Optional.of(old)))
                .filter(type -> !isOwn
                        || !types.columnType(type)
                                .render()
                                .equals(types.columnType(requireNonNull(stored.type()))
                                        .render()))
                .map(type -> typed(stored.name(), type, stored, stored.nullable()))
                .map(wide -> new Alteration(
                        "Widened the column " + wide.name() + " of " + target + " to " + wide.typeName() + ".",
                        statement(WriteDialect.Write.ALTER_COLUMN, wide),
                        wide));
    }

    private TableColumn typed(String name, ColumnType type, @Nullable TableColumn old, boolean nullable) {
        TypeMapping types = dialect.database().types();
        return new TableColumn(
                name,
                (old == null ? types.columnType(type) : types.widenedType(type, old)).render(),
                type,
                old == null ? null : old.collation(),
                nullable,
                false,
                false,
                false);
    }

    private Sql statement(WriteDialect.Write which, TableColumn column) {
        return dialect.alteration(which)
                .with("target", target.quoted(dialect.database()))
                .with("name", dialect.database().quote(column.name()))
                .with(
                        "type",
                        Sql.text(column.typeName()
                                + (column.collation() == null || dialect.isUsualCollation(column.collation())
                                        ? ""
                                        : " COLLATE " + column.collation())))
                .with("nullability", Sql.text(column.nullable() ? "NULL" : "NOT NULL"));
    }

    private Stream<Column> stored() {
        return columns().stream().filter(Column::store);
    }

    private Optional<Extraction.StagedColumn> earlier(Column column) {
        return Optional.ofNullable(before)
                .filter(last -> last.placeOf(column.name()) >= 0)
                .map(last -> last.columns().get(last.placeOf(column.name())));
    }

    private Target.NewColumns policy() {
        return requireNonNullElse(load.target().newColumns(), isOwn ? Target.NewColumns.ADD : Target.NewColumns.FAIL);
    }
}
