package io.lading.common.database;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a dialect's strings and quoted names lie, which is all that is needed to find parameters and GO lines.
 *
 * @param quoted matches a string or a quoted name
 * @param questionMark how a question mark that is no parameter is written for the driver
 */
public record SqlSyntax(Pattern quoted, String questionMark) {
    private static final Pattern PARAMETER = Pattern.compile("(?<![:\\w]):([A-Za-z_]\\w*)|\\?");
    private static final Pattern GO = Pattern.compile(
            "^[ \\t]*GO(?:[ \\t]+(\\d{1,6}))?[ \\t]*;?[ \\t]*$", Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
    private static final char HIDDEN = '~';

    /** Splits a script at its GO lines. */
    public List<ScriptBatch> batches(String script) {
        String code = codeOf(script);
        List<ScriptBatch> batches = new ArrayList<>();
        Matcher go = GO.matcher(code);
        int line = 1;
        for (int start = 0; start <= script.length(); ) {
            boolean found = go.find();
            int end = found ? go.start() : script.length();
            if (!code.substring(start, end).isBlank()) {
                int times = found && go.group(1) != null ? Integer.parseInt(go.group(1)) : 1;
                batches.add(new ScriptBatch(script.substring(start, end), line, times));
            }
            int next = found ? Math.max(go.end(), script.indexOf('\n', go.end())) + 1 : end + 1;
            line += (int) script.substring(start, Math.min(next, script.length()))
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            start = next;
        }
        return batches;
    }

    /** Users' SQL, with each :name that the parameters know bound to its value. */
    public Sql bind(String text, Function<String, Optional<Sql>> parameters) {
        List<Sql> pieces = new ArrayList<>();
        Matcher mark = PARAMETER.matcher(codeOf(text));
        int end = 0;
        while (mark.find()) {
            Optional<Sql> value =
                    mark.group(1) == null ? Optional.of(Sql.text(questionMark)) : parameters.apply(mark.group(1));
            if (value.isPresent()) {
                pieces.add(Sql.text(text.substring(end, mark.start())));
                pieces.add(value.get());
                end = mark.end();
            }
        }
        pieces.add(Sql.text(text.substring(end)));
        return Sql.join("", pieces);
    }

    /** The text at its own length, with comments blanked and strings and quoted names hidden. */
    public String codeOf(String text) {
        char[] code = text.toCharArray();
        Matcher quote = quoted.matcher(text).useTransparentBounds(true);
        for (int at = 0; at < code.length; ) {
            int end = endOfComment(text, at);
            if (end > at) {
                Arrays.fill(code, at, end, ' ');
            } else if (quote.region(at, code.length).lookingAt()) {
                end = quote.end();
                Arrays.fill(code, at, end, HIDDEN);
            }
            at = Math.max(end, at + 1);
        }
        return new String(code);
    }

    private static int endOfComment(String text, int start) {
        if (text.startsWith("--", start)) {
            int lineEnd = text.indexOf('\n', start);
            return lineEnd < 0 ? text.length() : lineEnd;
        }
        int at = start;
        for (int depth = 0; at < text.length() && (depth > 0 || (at == start && text.startsWith("/*", at))); ) {
            int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }
}
