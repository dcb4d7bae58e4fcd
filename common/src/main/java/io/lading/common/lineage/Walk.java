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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Select;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads one step's SQL, and every view and routine that it reaches, and gathers its footprint. */
public final class Walk {
    private static final String NAME_PART =
            "(?:\\[(?:[^\\]]|]])++]|\"(?:[^\"]|\"\")++\"|[\\p{L}_#@][\\p{L}\\p{N}_#@$]*+)";
    private static final String NAME = NAME_PART + "(?:\\.++" + NAME_PART + ")*+";
    private static final Pattern CALL =
            Pattern.compile("(?is)(?:EXEC|EXECUTE|CALL)\\b\\s*(?:@\\w+\\s*=\\s*)?(" + NAME + ")?.*");
    private static final Pattern TABLE = Pattern.compile(
            "(?is)(\\w+)\\s+((?:\\w+\\s+){0,2}?)(?:TABLE\\s+|(?<=TRUNCATE\\s))(?:IF\\s+(?:NOT\\s+)?EXISTS\\s+|ONLY\\s+)?("
                    + NAME + "(?:\\s*,\\s*" + NAME + ")*+)(.*)");
    private static final Pattern AS_QUERY = Pattern.compile("(?is).*?\\bAS\\s+(\\(?\\s*(?:SELECT|WITH)\\b.*)");
    private static final Pattern BARE_INSERT =
            Pattern.compile("(?is)INSERT\\s+(?:INTO\\s+)?(" + NAME + ")\\s*(?:\\([^()]*+\\)\\s*)?");
    private static final Pattern OUTPUT_INTO =
            Pattern.compile("(?is)" + Parser.OUTPUT + "[^']*?\\bINTO\\s+(" + NAME + ")");
    private static final Pattern SWITCH_TO = Pattern.compile("(?is)^\\s*SWITCH\\b.*?\\bTO\\s+(" + NAME + ")");
    private static final Pattern REFRESH =
            Pattern.compile("(?is)REFRESH\\s+MATERIALIZED\\s+VIEW\\s+(?:CONCURRENTLY\\s+)?(" + NAME + ").*");
    private static final Pattern DO_BLOCK = Pattern.compile("(?is)\\bDO\\s+(\\$\\w*\\$)(.*?)\\1");
    private static final Pattern DYNAMIC = Pattern.compile("(?i)(.*\\.)?\\[?(sp_executesql|format)]?|@.*");

    private static final int DEEPEST = 32;
    private static final int QUOTED_CHARACTERS = 60;

    private final Schema schema;
    private final Set<String> reads = new TreeSet<>();
    private final Set<String> writes = new TreeSet<>();
    private final Set<String> unknowns = new LinkedHashSet<>();
    private final Set<String> called = new HashSet<>();
    private final Set<String> temporary = new HashSet<>();
    private final Map<String, List<String>> created = new HashMap<>();
    private final Map<String, Relation> views = new HashMap<>();
    private final Map<Relation.Origin, Set<Relation.Origin>> derivations = new HashMap<>();
    private final Deque<String> places = new ArrayDeque<>();
    private boolean serverHasListedTables;
    private boolean inBlock;

    private Walk(Schema schema) {
        this.schema = schema;
    }

    public static Footprint ofScript(String text, Schema schema) {
        Walk walk = new Walk(schema);
        walk.script(text);
        return walk.footprint();
    }

    public static Footprint ofProcedure(TableName name, Schema schema) {
        Walk walk = new Walk(schema);
        walk.call(name);
        return walk.footprint();
    }

    /** Of a load's query, as if its rows were written to a table of this name. */
    public static Footprint ofQuery(String text, String into, Schema schema) {
        Walk walk = new Walk(schema);
        walk.query(text)
                .fields()
                .forEach(field -> walk.derive(Relation.stored(into, List.of()), field.name(), field.origins()));
        return walk.footprint();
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
            within(name, view.get(), text -> views.put(table, query(text)));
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
        return table == null || isTemporary(table) || values >= all.size()
                ? all
                : all.stream()
                        .filter(column -> !schema.isIdentity(TableName.ofIdentity(table), column))
                        .toList();
    }

    void selectInto(TableName name, Relation rows, boolean isTemporary) {
        if (!(inBlock && schema.selectsIntoVariables())) {
            create(name, rows, isTemporary);
        }
    }

    void write(Relation target) {
        if (target.table() != null) {
            writes.add(target.table());
        } else {
            unknown("a write through a view or a query of several tables");
        }
    }

    void derive(Relation target, String column, Set<Relation.Origin> origins) {
        target.originsOf(column).stream()
                .filter(stored -> stored.table().equals(target.table()))
                .forEach(stored -> derivations
                        .computeIfAbsent(stored, none -> new HashSet<>())
                        .addAll(origins));
    }

    private void create(TableName name, Relation rows, boolean isTemporary) {
        String table = local(name).identity();
        if (isTemporary) {
            temporary.add(table);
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
            call(name);
        }
    }

    private void call(TableName written) {
        TableName name = local(written);
        if (!called.add(name.identity())) {
            return;
        }
        Optional<Schema.Module> module = schema.module(name);
        if (module.isEmpty()) {
            // The server's own procedures touch none of the user's tables.
            if (!name.name().matches("(?i)[sx]p_.*") || name.name().equalsIgnoreCase("sp_rename")) {
                unknown("the call of " + name + ", which is not in this database");
            }
            return;
        }
        Optional<List<Schema.Reference>> listed = schema.references(name);
        listed.ifPresent(references -> references.forEach(reference -> {
            if (reference.written()) {
                write(open(reference.table()));
            } else {
                read(reference.table());
            }
        }));
        boolean before = serverHasListedTables;
        serverHasListedTables = listed.isPresent();
        within(name, module.get(), this::script);
        serverHasListedTables = before;
    }

    private void within(TableName name, Schema.Module module, Consumer<String> reader) {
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

    private Relation query(String text) {
        return statements(text).stream()
                .flatMap(statement -> parse(statement).stream())
                .filter(Select.class::isInstance)
                .findFirst()
                .map(select -> new Queries(this).select((Select) select, null))
                .orElse(Relation.NOTHING);
    }

    private List<String> statements(String text) {
        return Statements.of(text, schema.syntax());
    }

    private void script(String text) {
        boolean wasInBlock = inBlock;
        inBlock = !places.isEmpty() || DO_BLOCK.matcher(text).find();
        for (String statement : statements(DO_BLOCK.matcher(text).replaceAll("$2"))) {
            Matcher call = CALL.matcher(statement);
            Matcher table = TABLE.matcher(statement);
            Matcher bareInsert = BARE_INSERT.matcher(statement);
            Matcher refresh = REFRESH.matcher(statement);
            if (refresh.matches()) {
                write(open(named(refresh.group(1))));
                unknown("what the materialized view " + refresh.group(1) + " reads");
            } else if (call.matches()) {
                execute(call.group(1), statement);
            } else if (statement.matches("(?is)(CREATE|DROP|ALTER|TRUNCATE)\\b.*") && table.matches()) {
                Pattern.compile(NAME)
                        .matcher(table.group(3))
                        .results()
                        .forEach(name -> define(named(name.group()), table));
            } else if (bareInsert.matches()) {
                // Its rows come from the EXEC that follows.
                write(open(named(bareInsert.group(1))));
            } else {
                parse(statement).ifPresent(parsed -> new Changes(this).read(parsed, null));
                OUTPUT_INTO.matcher(statement).results().forEach(into -> write(open(named(into.group(1)))));
            }
        }
        inBlock = wasInBlock;
    }

    private void execute(@Nullable String routine, String statement) {
        if (routine == null
                || DYNAMIC.matcher(routine).matches()
                || (statement.regionMatches(true, 0, "EXECUTE", 0, "EXECUTE".length())
                        && schema.module(named(routine)).isEmpty()
                        && !routine.contains("."))) {
            unknown("dynamic SQL (" + quote(statement) + ")");
        } else {
            call(named(routine));
        }
    }

    private void define(TableName name, Matcher statement) {
        Matcher query = AS_QUERY.matcher(statement.group(4));
        if (statement.group(1).equalsIgnoreCase("CREATE")) {
            create(
                    name,
                    query.matches() ? query(query.group(1)) : Relation.NOTHING,
                    statement.group(2).toUpperCase(Locale.ROOT).contains("TEMP"));
        } else {
            writes.add(local(name).identity());
            SWITCH_TO
                    .matcher(statement.group(4))
                    .results()
                    .forEach(target -> writes.add(local(named(target.group(1))).identity()));
        }
    }

    private Optional<Statement> parse(String statement) {
        Optional<Statement> parsed = Parser.parse(statement, schema.syntax());
        if (parsed.isEmpty() && !serverHasListedTables) {
            unknown("a statement that could not be parsed (" + quote(statement) + ")");
        }
        return parsed;
    }

    /** Without this database's own name before it. */
    private TableName local(TableName name) {
        String owner = name.schema();
        return owner != null && owner.contains(".") && schema.isOwnDatabase(StringUtils.substringBefore(owner, "."))
                ? new TableName(StringUtils.substringAfter(owner, "."), name.name())
                : name;
    }

    private static TableName named(String written) {
        List<String> parts = Pattern.compile(NAME_PART)
                .matcher(Parser.TEMPORARY_MARK.matcher(written).replaceFirst(Parser.TEMPORARY))
                .results()
                .map(part -> part.group().replaceAll("^[\\[\"]|[\\]\"]$", ""))
                .toList();
        return new TableName(
                parts.size() == 1 ? null : String.join(".", parts.subList(0, parts.size() - 1)),
                parts.get(parts.size() - 1));
    }

    private static String quote(String statement) {
        // Literals are left out, since they may be secrets or data.
        return StringUtils.abbreviate(
                statement.replaceAll("'[^']*+'", "''").replaceAll("\\s+", " "), QUOTED_CHARACTERS);
    }

    private void unknown(String what) {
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

    private Footprint footprint() {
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
                        ? storedOrigins(origin, seen)
                        : Stream.of(origin).filter(stored -> isStored(stored.table())));
    }
}
