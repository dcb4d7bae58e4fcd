package io.lading.common.lineage;

import io.lading.common.concurrent.Background;
import io.lading.common.database.SqlSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.statement.Statement;

/** Parses one statement, after respelling what the parser lacks and what says nothing of its tables. */
final class Parser {
    /** Stands for the # or @ that begins a temporary table's name. */
    static final String TEMPORARY = "lading_temporary_";

    static final Pattern TEMPORARY_MARK = Pattern.compile("(?<![\\w@#])(?:#{1,2}|@)(?=[\\p{L}_])");

    /** The start of T-SQL's clause for a change's rows. */
    static final String OUTPUT = "\\bOUTPUT\\s+(?=inserted\\.|deleted\\.|\\$action)";

    private static final String HINTS =
            "NOLOCK|TABLOCKX?|HOLDLOCK|ROWLOCK|PAGLOCK|UPDLOCK|XLOCK|NOWAIT|NOEXPAND|SERIALIZABLE|SNAPSHOT|READ\\w+|REPEATABLEREAD|INDEX|FORCE\\w+|KEEP\\w+";
    private static final List<Map.Entry<Pattern, String>> RESPELLINGS = List.of(
            Map.entry(TEMPORARY_MARK, TEMPORARY),
            respell("(?<=\\b(?:INSERT|UPDATE|DELETE|MERGE))\\s+TOP\\s*\\([^()]*+\\)(?:\\s*PERCENT)?", " "),
            respell("\\bWITH\\s*\\(\\s*(?:" + HINTS + ")\\b(?:[^()]|\\([^()]*+\\))*+\\)|\\(\\s*NOLOCK\\s*\\)", " "),
            respell("\\bMERGE\\s++(?!INTO\\b|JOIN\\b)", "MERGE INTO "),
            respell("(?s)" + OUTPUT + ".*?(?=\\b(?:FROM|WHERE|SELECT|VALUES|OPTION)\\b|\\z)", " "),
            respell("[-+*/]=", "="),
            respell("^PERFORM\\b", "SELECT"));

    /** Deep nesting can take the parser exponential time. */
    private static final int PARSE_MILLIS = 5000;

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Background.threads("parser"));

    private Parser() {}

    /** Empty if it cannot be parsed. */
    static Optional<Statement> parse(String statement, SqlSyntax syntax) {
        StringBuilder text = new StringBuilder(statement);
        StringBuilder code = new StringBuilder(syntax.codeOf(statement));
        for (Map.Entry<Pattern, String> respelling : RESPELLINGS) {
            List<MatchResult> found = new ArrayList<>(
                    respelling.getKey().matcher(code.toString()).results().toList());
            Collections.reverse(found);
            found.forEach(match -> Stream.of(text, code)
                    .forEach(each -> each.replace(match.start(), match.end(), respelling.getValue())));
        }
        try {
            // A bracket that the dialect has not hidden as a quoted name is an array's.
            return Optional.ofNullable(CCJSqlParserUtil.parse(
                    text.toString(), THREADS, parser -> parser.withSquareBracketQuotation(code.indexOf("[") < 0)
                            .withTimeOut(PARSE_MILLIS)));
        } catch (JSQLParserException e) {
            return Optional.empty();
        }
    }

    private static Map.Entry<Pattern, String> respell(String pattern, String replacement) {
        return Map.entry(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), replacement);
    }
}
