package io.lading.common.database;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's query, made fit to stand in a FROM.
 *
 * @param prefix its common table expressions, which T-SQL takes only at a statement's start
 */
public record Subquery(Sql prefix, Sql relation) {
    private static final Pattern MAIN_SELECT = Pattern.compile("(?i)\\bSELECT\\b");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");
    private static final Pattern ROW_LIMIT = Pattern.compile("(?i)\\b(TOP|OFFSET|LIMIT|FETCH|DISTINCT\\s+ON)\\b");

    public static Subquery of(String query, SqlSyntax syntax, Function<String, Sql> bind) {

        String outer = outsideParentheses(syntax.codeOf(query));
        int first = outer.length() - outer.replaceFirst("^[\\s;]+", "").length();
        Matcher main = MAIN_SELECT.matcher(outer);
        int start = outer.regionMatches(true, first, "WITH", 0, "WITH".length()) && main.find() ? main.start() : first;
        // T-SQL allows a subquery no order, unless it limits the rows by it.
        Matcher order = ORDER_BY.matcher(outer);
        int end = order.find() && !ROW_LIMIT.matcher(outer).find()
                ? order.start()
                : outer.stripTrailing().replaceFirst(";\\z", "").length();
        Sql prefix = bind.apply(query.substring(first, start));
        return new Subquery(prefix, Sql.of("({}\n)", bind.apply(query.substring(start, Math.max(start, end)))));
    }

    private static String outsideParentheses(String code) {
        char[] outer = code.toCharArray();
        int depth = 0;
        for (int i = 0; i < outer.length; i++) {
            char c = outer[i];
            depth += c == '(' ? 1 : 0;
            outer[i] = depth > 0 ? '~' : c;
            depth -= c == ')' ? 1 : 0;
        }
        return new String(outer);
    }
}
