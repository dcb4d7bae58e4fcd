package io.lading.common.lineage;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.Footprint;
import io.lading.common.definition.TableName;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Gathers what statements read, write and derive, and sums it up as a footprint. */
final class Effects {
    private static final int DEEPEST = 32;

    private final Schema schema;
    private final Function<String, Relation> readView;
    private final Consumer<TableName> call;
    private final Set<String> reads = new TreeSet<>();
    private final Set<String> writes = new TreeSet<>();
    private final Set<String> unknowns = new LinkedHashSet<>();
    private final Set<String> temporary = new HashSet<>();
    /** Tables that got rows whose columns could not be followed. */
    private final Set<String> untraced = new HashSet<>();

    private final Map<String, Set<String>> numbered = new HashMap<>();
    private final Map<String, List<String>> created = new HashMap<>();
    private final Map<String, Relation> views = new HashMap<>();
    private final Map<Relation.Origin, Set<Relation.Origin>> derivations = new HashMap<>();
    private final Deque<String> places = new ArrayDeque<>();
    private boolean inBlock;

    /** The two functions read on into the text of a view or a routine that a statement names. */
    Effects(Schema schema, Function<String, Relation> readView, Consumer<TableName> call) {
        this.schema = schema;
        this.readView = readView;
        this.call = call;
    }

    /** A table, or the query that a view stands for. */
    Relation open(TableName written) {
        TableName name = local(written);
        String table = name.identity();
        if (created.containsKey(table) || isTemporary(table)) {
            return Relation.stored(table, created.getOrDefault(table, List.of()));
        }
        Optional<Schema.Module> view = schema.module(name).filter(Schema.Module::standsForTable);
        if (view.isEmpty()) {
            return Relation.stored(table, schema.columns(name));
        }
        if (views.putIfAbsent(table, Relation.NOTHING) == null) {
            within(name, view.get(), text -> views.put(table, readView.apply(text)));
        }
        Relation query = requireNonNull(views.get(table));
        // A view may name its columns in its heading.
        List<String> columns = schema.columns(name);
        return columns.size() == query.fields().size() ? query.renamed(columns) : query;
    }

    /** A view counts beside its tables, since a step may declare that it writes the view. */
    Relation read(TableName name) {
        reads.add(local(name).identity());
        return open(name);
    }

    /** What a statement does to its target depends on the rows that are there. */
    void readToChange(Relation target) {
        Optional.ofNullable(target.table()).ifPresent(reads::add);
    }

    /** By an INSERT that lists none. If it has too few values, it leaves out the identity. */
    List<String> columnsFilledBy(int values, Relation target) {
        List<String> all = target.fields().stream().map(Relation.Field::name).toList();
        String table = target.table();
        if (table == null || values >= all.size()) {
            return all;
        }
        return all.stream()
                .filter(column -> isTemporary(table)
                        ? !numbered.getOrDefault(table, Set.of()).contains(column)
                        : !schema.isIdentity(TableName.ofIdentity(table), column))
                .limit(isTemporary(table) ? values : all.size())
                .toList();
    }

    void selectInto(TableName name, Relation rows, boolean isTemporary) {
        if (!(inBlock && schema.selectsIntoVariables())) {
            if (isTemporary) {
                markTemporary(name);
            }
            create(name, rows);
        }
    }

    void markTemporary(TableName name) {
        temporary.add(local(name).identity());
    }

    /** Of rows whose columns cannot be paired with the target's. */
    void writeUntraced(Relation target) {
        write(target);
        Optional.ofNullable(target.table()).ifPresent(untraced::add);
    }

    void write(Relation target) {
        if (target.table() != null) {
            writes.add(target.table());
        } else {
            unknown("a write through a view or a query of several tables");
        }
    }

    /** A change to the table itself, even if a view has its name. */
    void alter(TableName name) {
        writes.add(local(name).identity());
    }

    void derive(Relation target, String column, Set<Relation.Origin> origins) {
        target.originsOf(column).stream()
                .filter(stored -> stored.table().equals(target.table()))
                .forEach(stored -> derivations
                        .computeIfAbsent(stored, none -> new HashSet<>())
                        .addAll(origins));
    }

    /** The catalog is asked for a stored table's columns, since it may be there already. */
    void createEmpty(TableName name, List<String> columns, Set<String> identities) {
        String table = local(name).identity();
        if (isTemporary(table)) {
            created.put(table, columns);
            numbered.put(table, identities);
        }
        writes.add(table);
    }

    void create(TableName name, Relation rows) {
        String table = local(name).identity();
        if (rows.fields().isEmpty() || rows.open() != null) {
            untraced.add(table);
        }
        List<String> columns = rows.fields().stream().map(Relation.Field::name).toList();
        if (!columns.isEmpty()) {
            created.put(table, columns);
        }
        Relation target = Relation.stored(table, columns);
        write(target);
        rows.fields().forEach(field -> derive(target, field.name(), field.origins()));
    }

    /** Built-in functions are not in the catalog. */
    void callIfDefined(TableName name) {
        if (schema.module(name)
                .filter(module -> !module.standsForTable() && module.text() != null)
                .isPresent()) {
            call.accept(name);
        }
    }

    /** In a routine or a DO block, SELECT INTO may fill a variable. */
    void inScript(boolean hasDoBlock, Runnable reader) {
        boolean wasInBlock = inBlock;
        inBlock = !places.isEmpty() || hasDoBlock;
        reader.run();
        inBlock = wasInBlock;
    }

    void within(TableName name, Schema.Module module, Consumer<String> reader) {
        if (module.text() == null || places.size() >= DEEPEST) {
            unknown(name
                    + (module.text() == null
                            ? ", whose text is encrypted, is in another database or may not be read"
                            : ", which is nested too deeply"));
            return;
        }
        places.push(name.toString());
        reader.accept(module.text());
        places.pop();
    }

    /** Without this database's own name before it. */
    TableName local(TableName name) {
        String owner = name.schema();
        return owner != null && owner.contains(".") && schema.isOwnDatabase(StringUtils.substringBefore(owner, "."))
                ? new TableName(StringUtils.substringAfter(owner, "."), name.name())
                : name;
    }

    void unknown(String what) {
        unknowns.add(what + (places.isEmpty() ? "" : " in " + places.peek()));
    }

    private boolean isTemporary(String table) {
        return temporary.contains(table)
                || table.startsWith(Parser.TEMPORARY)
                || table.matches("(tempdb|pg_temp)\\..*");
    }

    private boolean isStored(String table) {
        return !isTemporary(table)
                && !table.matches("(sys|information_schema|pg_catalog)\\..*|pg_\\w+|inserted|deleted");
    }

    Footprint footprint() {
        List<Footprint.Derivation> columns = derivations.keySet().stream()
                .filter(column -> isStored(column.table()))
                .flatMap(column -> storedOrigins(column, new HashSet<>())
                        .filter(origin -> !origin.equals(column))
                        .map(origin -> new Footprint.Derivation(
                                column.table(), column.column(), origin.table(), origin.column())))
                .distinct()
                .sorted(Comparator.comparing(Footprint.Derivation::toString))
                .toList();
        return new Footprint(
                reads.stream().filter(this::isStored).toList(),
                writes.stream().filter(this::isStored).toList(),
                columns,
                List.copyOf(unknowns),
                List.of());
    }

    /** Through temporary tables. */
    private Stream<Relation.Origin> storedOrigins(Relation.Origin column, Set<Relation.Origin> seen) {
        return derivations.getOrDefault(column, Set.of()).stream()
                .filter(seen::add)
                .flatMap(origin -> isTemporary(origin.table())
                        ? throughTemporary(origin, seen)
                        : Stream.of(origin).filter(stored -> isStored(stored.table())));
    }

    private Stream<Relation.Origin> throughTemporary(Relation.Origin column, Set<Relation.Origin> seen) {
        if (untraced.contains(column.table()) || !writes.contains(column.table())) {
            unknown("where the columns of the temporary table " + column.table().replace(Parser.TEMPORARY, "")
                    + " come from");
        }
        return storedOrigins(column, seen);
    }
}
