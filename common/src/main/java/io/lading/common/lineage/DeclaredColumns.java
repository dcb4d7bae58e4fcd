package io.lading.common.lineage;

import io.lading.common.database.SqlSyntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The list in parentheses that follows a new table's name.
 *
 * @param numbered those of the names that an INSERT without a list passes over
 * @param like the table whose columns it copies, as it is written
 */
record DeclaredColumns(List<String> names, Set<String> numbered, Optional<String> like) {
    private static final Pattern ENTRY =
            Pattern.compile("(?s)\\s*(\\[(?:[^\\]]|]])++]|\"(?:[^\"]|\"\")++\"|[^\\s(]++)(.*)");
    private static final Pattern CONSTRAINT =
            Pattern.compile("(?i)CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|EXCLUDE|INDEX");
    private static final Pattern NUMBERED = Pattern.compile("(?is)(?!.*\\bGENERATED\\b).*\\bIDENTITY\\b.*");

    /** None unless the text starts with such a list. Its comments have been taken out. */
    static DeclaredColumns atStartOf(String text, SqlSyntax syntax) {
        List<String> names = new ArrayList<>();
        Set<String> numbered = new HashSet<>();
        Optional<String> like = Optional.empty();
        for (String written : entries(text.strip(), syntax)) {
            Matcher entry = ENTRY.matcher(written);
            if (!entry.matches() || CONSTRAINT.matcher(entry.group(1)).matches()) {
                continue;
            }
            String name = Queries.lower(entry.group(1).replaceAll("^[\\[\"]|[\\]\"]$", ""));
            if (entry.group(1).equalsIgnoreCase("LIKE")) {
                like = Optional.of(entry.group(2).strip().replaceFirst("(?is)\\s+(IN|EX)CLUDING\\b.*", ""));
                continue;
            }
            names.add(name);
            if (NUMBERED.matcher(entry.group(2)).matches()) {
                numbered.add(name);
            }
        }
        return new DeclaredColumns(names, numbered, like);
    }

    private static List<String> entries(String text, SqlSyntax syntax) {
        String code = syntax.codeOf(text);
        List<String> entries = new ArrayList<>();
        int depth = code.startsWith("(") ? 1 : 0;
        int start = 1;
        for (int at = 1; at < code.length() && depth > 0; at++) {
            char mark = code.charAt(at);
            depth += mark == '(' ? 1 : mark == ')' ? -1 : 0;
            if (depth == 0 || (depth == 1 && mark == ',')) {
                entries.add(text.substring(start, at));
                start = at + 1;
            }
        }
        return entries;
    }
}
