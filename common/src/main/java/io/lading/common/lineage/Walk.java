package io.lading.common.lineage;

import io.lading.common.definition.Footprint;
import io.lading.common.definition.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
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
    private static final Pattern INTO_TEMPORARY = Pattern.compile(
            "(?is)\\bINTO\\s+(?:LOCAL\\s+)?TEMP(?:ORARY)?\\s+(?:TABLE\\s+)?(" + NAME + ")(?=\\s+FROM\\b)");
    private static final Pattern DO_BLOCK = Pattern.compile("(?is)\\bDO\\s+(\\$\\w*\\$)(.*?)\\1");
    private static final Pattern DYNAMIC = Pattern.compile("(?i)(.*\\.)?\\[?(sp_executesql|format)]?|@.*");

    private static final int QUOTED_CHARACTERS = 60;

    private final Schema schema;
    private final Effects effects;
    private final Changes changes;
    private final Set<String> called = new HashSet<>();
    private boolean serverHasListedTables;

    private Walk(Schema schema) {
        this.schema = schema;
        this.effects = new Effects(schema, this::query, this::call);
        this.changes = new Changes(effects);
    }

    public static Footprint ofScript(String text, Schema schema) {
        Walk walk = new Walk(schema);
        walk.script(text);
        return walk.effects.footprint();
    }

    public static Footprint ofProcedure(TableName name, Schema schema) {
        Walk walk = new Walk(schema);
        walk.call(name);
        return walk.effects.footprint();
    }

    /** Of a load's query, as if its rows were written to a table of this name. */
    public static Footprint ofQuery(String text, String into, Schema schema) {
        Walk walk = new Walk(schema);
        walk.query(text)
                .fields()
                .forEach(field -> walk.effects.derive(Relation.stored(into, List.of()), field.name(), field.origins()));
        return walk.effects.footprint();
    }

    private void call(TableName written) {
        TableName name = effects.local(written);
        if (!called.add(name.identity())) {
            return;
        }
        Optional<Schema.Module> module = schema.module(name);
        if (module.isEmpty()) {
            // The server's own procedures touch none of the user's tables.
            if (!name.name().matches("(?i)[sx]p_.*") || name.name().equalsIgnoreCase("sp_rename")) {
                effects.unknown("the call of " + name + ", which is not in this database");
            }
            return;
        }
        Optional<List<Schema.Reference>> listed = schema.references(name);
        listed.ifPresent(references -> references.forEach(reference -> {
            if (reference.written()) {
                effects.write(effects.open(reference.table()));
            } else {
                effects.read(reference.table());
            }
        }));
        boolean before = serverHasListedTables;
        serverHasListedTables = listed.isPresent();
        effects.within(name, module.get(), this::script);
        serverHasListedTables = before;
    }

    private Relation query(String text) {
        return statements(text).stream()
                .flatMap(statement -> parse(statement).stream())
                .filter(Select.class::isInstance)
                .findFirst()
                .map(select -> changes.select((Select) select))
                .orElse(Relation.NOTHING);
    }

    private List<String> statements(String text) {
        return Statements.of(text, schema.syntax());
    }

    private void script(String text) {
        effects.inScript(
                DO_BLOCK.matcher(text).find(),
                () -> statements(DO_BLOCK.matcher(text).replaceAll("$2")).forEach(this::statement));
    }

    private void statement(String statement) {
        Matcher call = CALL.matcher(statement);
        Matcher table = TABLE.matcher(statement);
        Matcher bareInsert = BARE_INSERT.matcher(statement);
        Matcher refresh = REFRESH.matcher(statement);
        if (refresh.matches()) {
            effects.write(effects.open(named(refresh.group(1))));
            effects.unknown("what the materialized view " + refresh.group(1) + " reads");
        } else if (call.matches()) {
            execute(call.group(1), statement);
        } else if (statement.matches("(?is)(CREATE|DROP|ALTER|TRUNCATE)\\b.*") && table.matches()) {
            Pattern.compile(NAME).matcher(table.group(3)).results().forEach(name -> define(named(name.group()), table));
        } else if (bareInsert.matches()) {
            // Its rows come from the EXEC that follows.
            effects.writeUntraced(effects.open(named(bareInsert.group(1))));
        } else {
            // The parser knows SELECT INTO only without the word TEMP.
            INTO_TEMPORARY.matcher(statement).results().forEach(into -> effects.markTemporary(named(into.group(1))));
            parse(INTO_TEMPORARY.matcher(statement).replaceAll("INTO $1"))
                    .ifPresent(parsed -> changes.read(parsed, null));
            OUTPUT_INTO
                    .matcher(statement)
                    .results()
                    .forEach(into -> effects.writeUntraced(effects.open(named(into.group(1)))));
        }
    }

    private void execute(@Nullable String routine, String statement) {
        if (routine == null
                || DYNAMIC.matcher(routine).matches()
                || (statement.regionMatches(true, 0, "EXECUTE", 0, "EXECUTE".length())
                        && schema.module(named(routine)).isEmpty()
                        && !routine.contains("."))) {
            effects.unknown("dynamic SQL (" + quote(statement) + ")");
        } else {
            call(named(routine));
        }
    }

    private void define(TableName name, Matcher statement) {
        Matcher query = AS_QUERY.matcher(statement.group(4));
        if (statement.group(1).equalsIgnoreCase("CREATE")) {
            if (statement.group(2).toUpperCase(Locale.ROOT).contains("TEMP")) {
                effects.markTemporary(name);
            }
            DeclaredColumns declared = DeclaredColumns.atStartOf(statement.group(4), schema.syntax());
            if (query.matches()) {
                effects.create(name, query(query.group(1)).renamed(declared.names()));
            } else {
                effects.createEmpty(
                        name,
                        Stream.concat(
                                        declared.like().stream()
                                                .flatMap(other -> effects.open(named(other)).fields().stream())
                                                .map(Relation.Field::name),
                                        declared.names().stream())
                                .toList(),
                        declared.numbered());
            }
        } else {
            effects.alter(name);
            SWITCH_TO.matcher(statement.group(4)).results().forEach(target -> effects.alter(named(target.group(1))));
        }
    }

    private Optional<Statement> parse(String statement) {
        Optional<Statement> parsed = Parser.parse(statement, schema.syntax());
        if (parsed.isEmpty() && !serverHasListedTables) {
            effects.unknown("a statement that could not be parsed (" + quote(statement) + ")");
        }
        return parsed;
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
}
