package io.lading.engine.undo;

import io.lading.common.database.Catalog;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.LookupLink;
import io.lading.common.definition.TableName;
import io.lading.engine.staging.RowKeys;
import io.lading.engine.write.ImageTable;
import io.lading.engine.write.SideEffects;
import io.lading.engine.write.WriteDialect;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the facts that an undo would leave without their member, by foreign keys and by loads' lookups.
 *
 * @param links the lookups in this database
 * @param rowsOf gives, for a FROM, a table as the undo would leave it
 */
record Orphans(Session session, WriteDialect dialect, List<LookupLink> links, Function<Table, Sql> rowsOf) {

    /**
     * @param columns from the facts' to the members'
     * @param enforced whether the database acts on it at each delete
     */
    private record Reference(
            TableName facts, Map<String, String> columns, TableName members, boolean masked, boolean enforced) {}

    /** @param table whose later loads are in the way */
    record Found(String words, String table) {}

    /** For the rows that it would take out. */
    List<Found> ofMembers(KeptChanges kept, boolean masksKey, Predicate<String> isMasked) {
        TableName name = kept.layout().name();
        Table table = kept.images().table();
        return Stream.concat(
                        new SideEffects(session, dialect, table)
                                .keysToIt().stream()
                                        .map(key -> new Reference(
                                                key.from(),
                                                key.columns(),
                                                name,
                                                key.columns().values().stream().anyMatch(isMasked),
                                                true)),
                        lookups()
                                .filter(reference ->
                                        reference.members().identity().equals(name.identity())))
                .filter(reference -> hasAll(table, reference.columns().values()))
                .flatMap(reference -> find(
                        reference.facts(), reference.columns().keySet())
                        .flatMap(facts -> {
                            Sql refers = refers(reference, facts, table);
                            Sql toLost = Sql.of(
                                    "EXISTS (SELECT 1 FROM {} d WHERE {}) AND NOT EXISTS (SELECT 1 FROM {} d WHERE {})",
                                    kept.own(),
                                    refers,
                                    rowsOf.apply(table),
                                    refers);
                            Sql toDeleted = Sql.of("EXISTS (SELECT 1 FROM {} d WHERE {})", kept.deleted(), refers);
                            return (reference.enforced() ? Stream.of(toDeleted, toLost) : Stream.of(toLost))
                                    .flatMap(condition -> say(
                                            kept.list(
                                                    spell(reference, facts),
                                                    reference.masked() || masksKey,
                                                    Sql.of("FROM {} f WHERE {}", rowsOf.apply(facts), condition)),
                                            "Rows of " + facts + " refer to members that it would take out of " + table,
                                            reference,
                                            reference.facts())
                                            .stream())
                                    .findFirst();
                        })
                        .stream())
                .distinct()
                .toList();
    }

    /** For the rows that it would put back. */
    List<Found> ofFacts(KeptChanges kept, Predicate<String> isMasked) {
        Table facts = kept.images().table();
        return Stream.concat(
                        lookups(),
                        new SideEffects(session, dialect, facts)
                                .keysFromIt().stream()
                                        .map(key -> new Reference(
                                                key.from(),
                                                key.columns(),
                                                key.to(),
                                                key.columns().keySet().stream().anyMatch(isMasked),
                                                true)))
                .filter(reference ->
                        reference.facts().identity().equals(kept.layout().name().identity()))
                .filter(reference -> reference.columns().keySet().stream()
                        .allMatch(column -> kept.layout().kept().stream().anyMatch(column::equalsIgnoreCase)))
                .flatMap(reference ->
                        find(reference.members(), reference.columns().values())
                                .flatMap(members -> {
                                    Sql from = Sql.of(
                                            "FROM ({}) f WHERE {} AND NOT EXISTS (SELECT 1 FROM {} d WHERE {})",
                                            kept.images().rows(ImageTable.Side.IMAGE),
                                            Sql.join(
                                                    " AND ",
                                                    reference.columns().keySet(),
                                                    name -> Sql.of("{} IS NOT NULL", column("f", facts, name))),
                                            rowsOf.apply(members),
                                            refers(reference, facts, members));
                                    return say(
                                            kept.list(spell(reference, facts), reference.masked(), from),
                                            "Rows that it would put back into " + facts + " refer to members that "
                                                    + members + " no longer has",
                                            reference,
                                            reference.members());
                                })
                                .stream())
                .distinct()
                .toList();
    }

    /** A lookup that takes a mere attribute refers to no row. */
    private Stream<Reference> lookups() {
        return links.stream()
                .filter(link -> link.takesKey()
                        || new Catalog(session)
                                .find(link.members())
                                .flatMap(table -> table.column(link.take()))
                                .filter(TableColumn::hasDefault)
                                .isPresent())
                .map(link -> new Reference(
                        link.facts(), Map.of(link.column(), link.take()), link.members(), link.masked(), false));
    }

    private Optional<Table> find(TableName name, Collection<String> columns) {
        return new Catalog(session).find(name).filter(table -> hasAll(table, columns));
    }

    private static boolean hasAll(Table table, Collection<String> columns) {
        return columns.stream()
                .allMatch(name ->
                        table.column(name).filter(column -> !column.computed()).isPresent());
    }

    private Sql refers(Reference reference, Table facts, Table members) {
        return Sql.join(" AND ", reference.columns().entrySet(), pair -> dialect.database()
                .types()
                .same(
                        column("d", members, pair.getValue()),
                        column("f", facts, pair.getKey()),
                        members.requireColumn(pair.getValue())));
    }

    private Sql spell(Reference reference, Table facts) {
        return RowKeys.stored(dialect, facts, "f", reference.columns().keySet());
    }

    private Sql column(String alias, Table table, String name) {
        return Sql.of(
                "{}.{}",
                Sql.text(alias),
                dialect.database().quote(table.requireColumn(name).name()));
    }

    private static Optional<Found> say(
            KeptChanges.Listed listed, String words, Reference reference, TableName inTheWay) {
        return listed.rows() == 0
                ? Optional.empty()
                : Optional.of(new Found(
                        words + " (" + listed.rows() + " in all), with "
                                + String.join("|", reference.columns().keySet()) + " "
                                + String.join(
                                        ", ", listed.keys().stream().distinct().toList())
                                + (listed.rows() > listed.keys().size() ? " among others." : "."),
                        inTheWay.identity()));
    }
}
