package io.lading.sources.format;

import io.lading.common.convert.Spelling;
import io.lading.common.definition.FileSource;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The lines that sqlcmd, Management Studio, psql and mysql print around the rows of a result. */
final class ToolLines {
    /** The last is the mark with which old Windows programs end a file. */
    private static final Pattern LINE = Pattern.compile(
            "\\(\\d+ (rows?|row\\(s\\))( affected)?\\)"
                    + "|Completion time: \\d{4}-\\d\\d-\\d\\dT[\\d:.+-]+|\\d+ rows? in set.*|\\+-[-+]*-\\+|-{3,}\\+-[-+]*-|\\x1A");

    private ToolLines() {}

    static boolean isOne(Records.Fields row, FileSource source) {
        if (source.widths().isEmpty()
                && (row.values().size() != 1 || row.values().get(0).spelling() != Spelling.PLAIN)) {
            return false;
        }
        return LINE.matcher(String.join("", row.texts()).strip()).matches();
    }

    /** Whether it has dashes under each of the header's names. A single one under a longer name is a value. */
    static boolean underlines(Records.Fields row, Records.Fields header) {
        List<String> names = header.texts();
        List<String> dashes = row.texts();
        return dashes.size() == names.size()
                && IntStream.range(0, names.size()).allMatch(i -> {
                    String line = dashes.get(i).strip();
                    return StringUtils.containsOnly(line, '-')
                            && line.length() >= Math.min(names.get(i).strip().length(), 3);
                });
    }

    /** psql ends a line of a value with a plus, and goes on in a row that is otherwise blank. */
    static boolean continues(Records.Fields row, Records.Fields above) {
        List<String> before = above.texts();
        List<String> after = row.texts();
        return before.size() == after.size()
                && IntStream.range(0, after.size())
                        .allMatch(i -> after.get(i).isBlank() || before.get(i).endsWith("+"));
    }
}
