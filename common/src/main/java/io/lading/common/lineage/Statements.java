package io.lading.common.lineage;

import io.lading.common.database.SqlSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Cuts a script or a routine into the statements that may touch tables. The parser takes no control flow, and T-SQL needs no
 * semicolons, so a statement ends where a word comes that cannot go on with it.
 */
final class Statements {
    private static final Pattern TOKEN = Pattern.compile("[@#:.]*[\\p{L}_][\\p{L}\\p{N}_@#$]*|~+|\\S");
    private static final Set<String> CHANGES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");
    private static final Set<String> OPENERS =
            Set.of("SELECT", "WITH", "TRUNCATE", "EXEC", "EXECUTE", "CALL", "PERFORM", "CREATE", "DROP", "ALTER");
    private static final Set<String> OTHER_STATEMENTS = Set.of(
            "BEGIN",
            "DECLARE",
            "IF",
            "ELSIF",
            "WHILE",
            "PRINT",
            "RETURN",
            "COMMIT",
            "ROLLBACK",
            "SAVE",
            "THROW",
            "RAISERROR",
            "RAISE",
            "OPEN",
            "CLOSE",
            "DEALLOCATE",
            "GOTO",
            "BREAK",
            "CONTINUE",
            "WAITFOR",
            "LOOP",
            "GO",
            "DBCC",
            "CHECKPOINT",
            "GRANT",
            "USE");
    private static final Set<String> SET_OPERATORS = Set.of("UNION", "ALL", "EXCEPT", "INTERSECT", "DISTINCT");
    private static final Set<String> BEFORE_A_CLAUSE = Set.of("THEN", "DO", "FOR", "ON", "KEY");

    private final String text;
    private final List<Token> tokens;
    private final List<String> found = new ArrayList<>();

    private record Token(String word, int start, int end) {}

    private Statements(String text, String code) {
        this.text = text;
        this.tokens = TOKEN.matcher(code)
                .results()
                .map(match -> new Token(match.group().toUpperCase(Locale.ROOT), match.start(), match.end()))
                .toList();
    }

    /** With comments taken out. A query that stands in a condition or an assignment is a statement of its own. */
    static List<String> of(String script, SqlSyntax syntax) {
        String code = syntax.codeOf(script);
        char[] text = script.toCharArray();
        IntStream.range(0, text.length).filter(at -> code.charAt(at) == ' ').forEach(at -> text[at] = ' ');
        Statements statements = new Statements(new String(text), code);
        for (int at = 0; at < statements.tokens.size(); ) {
            at = statements.opens(at) ? statements.take(at) : at + 1;
        }
        return statements.found;
    }

    private boolean opens(int at) {
        String word = word(at);
        if (word.equals("WITH")) {
            return word(at + 1).equals("RECURSIVE")
                    || (word(at + 2).equals("AS")
                            && Set.of("(", "NOT", "MATERIALIZED").contains(word(at + 3)))
                    || (word(at + 2).equals("(") && word(after(at + 2)).equals("AS"));
        }
        if (word.equals("REFRESH")) {
            return word(at + 1).equals("MATERIALIZED");
        }
        if (word.equals("CREATE") || word.equals("DROP") || word.equals("ALTER")) {
            return IntStream.rangeClosed(1, 3)
                    .anyMatch(ahead -> word(at + ahead).equals("TABLE"));
        }
        // A trigger's UPDATE(column), UPDATE STATISTICS, EXECUTE AS and grants touch no rows.
        return (CHANGES.contains(word) || OPENERS.contains(word))
                && !(word.equals("UPDATE") && Set.of("(", "STATISTICS").contains(word(at + 1)))
                && !Set.of("AS", "ON", ",").contains(word(at + 1));
    }

    private int take(int first) {
        String verb = word(first);
        boolean needsBody = verb.equals("INSERT") || verb.equals("WITH");
        int cases = 0;
        int sets = 0;
        int at = first + 1;
        for (;
                at < tokens.size() && !word(at).equals(";") && !word(at).equals(")");
                at = word(at).equals("(") ? after(at) : at + 1) {
            String word = word(at);
            String before = word(at - 1);
            if (word.equals("CASE") || (word.equals("END") && cases > 0)) {
                cases += word.equals("CASE") ? 1 : -1;
            } else if (verb.equals("WITH") && (CHANGES.contains(word) || word.equals("SELECT"))) {
                verb = word;
                needsBody = word.equals("INSERT");
            } else if (needsBody && Set.of("SELECT", "VALUES").contains(word)) {
                needsBody = false;
            } else if (word.equals("SET")
                    ? !(before.equals("UPDATE") || (verb.equals("UPDATE") && sets++ == 0))
                    : ends(at, verb, cases, needsBody)) {
                break;
            }
        }
        found.add(text.substring(tokens.get(first).start(), tokens.get(at - 1).end()));
        return at;
    }

    private boolean ends(int at, String verb, int cases, boolean needsBody) {
        String word = word(at);
        String before = word(at - 1);
        return switch (word) {
            case "END", "ELSE" -> cases == 0;
            case "THEN" -> cases == 0 && !verb.equals("MERGE");
            case "IF" -> !before.equals("TABLE");
            case "FETCH" -> !before.startsWith("ROW") && !word(at + 1).equals("FIRST");
            case "SELECT" -> !SET_OPERATORS.contains(before) && !(verb.equals("CREATE") && before.equals("AS"));
            case "WITH" -> opens(at) && !needsBody && !before.equals("AS");
            case "MERGE" -> !word(at + 1).equals("JOIN");
            case "COMMIT" -> !before.equals("ON");
            case "DELETE" ->
                opens(at)
                        && !BEFORE_A_CLAUSE.contains(before)
                        && !(before.equals("COMMIT") && word(at - 2).equals("ON"));
            default -> OTHER_STATEMENTS.contains(word) || (opens(at) && !BEFORE_A_CLAUSE.contains(before));
        };
    }

    /** The place after the parenthesis that closes this one. */
    private int after(int opening) {
        int at = opening + 1;
        for (int depth = 1; depth > 0 && at < tokens.size(); at++) {
            depth += word(at).equals("(") ? 1 : word(at).equals(")") ? -1 : 0;
        }
        return at;
    }

    private String word(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).word() : "";
    }
}
