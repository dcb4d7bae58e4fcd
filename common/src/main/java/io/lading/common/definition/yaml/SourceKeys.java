package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.DeliveryRules;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The keys of a load's 'from'. */
final class SourceKeys {
    /** Which of the matching files a run takes. */
    static final int MOST_FOOTER_ROWS = 100;

    static final String DOUBLE_QUOTE = "\"";

    /** A source has exactly one of these. */
    static final Keys KINDS = new Keys();

    static final Keys OF_FILES = new Keys();
    static final Keys OF_FILES_AND_APIS = new Keys();
    static final Keys OF_SERVERS = new Keys();
    static final Keys OF_DATABASES = new Keys();
    static final Keys ALL =
            new Keys(KINDS, OF_FILES, OF_FILES_AND_APIS, OF_SERVERS, OF_DATABASES, ApiKeys.ALL, PatternKeys.ALL);

    static final Key<String> FILES = KINDS.optional(
            "files",
            Type.TEXT,
            "A glob from the project's folder, which may hold {window_start:FORMAT}, {window_end:FORMAT} and {PARAMETER}.");
    static final Key<TableName> TABLE = KINDS.optional("table", Type.TABLE, "A table or view to read.");
    static final Key<TableName> TABLES = KINDS.optional(
            "tables", Type.TABLE.oneOrMore(), "Patterns such as sales.*, whose tables each become a load.");
    static final Key<String> QUERY = KINDS.optional("query", Type.TEXT, "A SELECT to read.");
    static final Key<String> PATH =
            KINDS.optional("path", Type.TEXT, "What follows an API's url, and may hold the run's values.");

    static final Key<FileSource.Format> FORMAT = OF_FILES.implied(
            "format",
            Type.choice(FileSource.Format.values()),
            "fixed with widths, or else by each file's extension",
            "The files' format.");
    static final Key<String> SEPARATOR = OF_FILES.implied(
            "separator",
            Type.TEXT.readBy(FileSource::separator),
            "the header settles it",
            "What stands between fields.");
    static final Key<String> ROW_END =
            OF_FILES.implied("row_end", Type.TEXT.readBy(SourceKeys::rowEnd), "a line end", "What ends a row.");
    static final Key<Integer> WIDTHS =
            OF_FILES.optional("widths", Type.integer(1).list(), "The widths of a fixed-width file's fields.");
    static final Key<String> SHEET =
            OF_FILES.implied("sheet", Type.TEXT, "the first that is visible", "The workbook's sheet to read.");
    static final Key<Charset> ENCODING = OF_FILES.defaulted(
            "encoding", Type.TEXT.readBy(SourceKeys::encoding), "utf-8", "The files' character set.");
    static final Key<Boolean> HEADER =
            OF_FILES.defaulted("header", Type.FLAG, "true", "Whether a row names the columns.");
    static final Key<Integer> FOOTER = OF_FILES.defaulted(
            "footer", Type.integer(0), "0", "Rows at the end to pass over, up to " + MOST_FOOTER_ROWS + ".");
    static final Key<String> QUOTE = OF_FILES.defaulted(
            "quote", Type.words("none", DOUBLE_QUOTE), DOUBLE_QUOTE, "none, if a quote is only data.");
    static final Key<FileSource.Escape> ESCAPE = OF_FILES.implied(
            "escape",
            Type.choice(FileSource.Escape.values()),
            "none, and a file that shows signs of backslash escapes fails",
            "backslash, if one takes the meaning from the next character, as in MySQL's exports.");
    static final Key<?> NULLS = OF_FILES_AND_APIS.optional(
            "nulls", Type.json("array", "string"), "Spellings of NULL besides the empty field.");
    static final Key<String> ROWS = OF_FILES_AND_APIS.implied(
            "rows", Type.TEXT, "the whole document", "The path of a JSON document's array, with dots.");
    static final Key<String> MEMBERS = OF_FILES.implied(
            "members",
            Type.TEXT.readBy(SourceKeys::glob),
            "all",
            "A glob for the members of a zip archive that are read.");
    static final Key<DeliveryRules.Pick> PICK = OF_FILES.implied(
            "pick",
            Type.choice(DeliveryRules.Pick.values()),
            "files that come together are parts, and a later one is a new extract",
            "Whether all the matching files make one extract, or only the newest counts.");
    static final Key<String> ORDER = OF_FILES.implied(
            "order",
            Type.TEXT,
            "by a date or number in the names, else by arrival",
            "What tells the later of two files' rows: name, arrival, or a column.");
    static final Key<Arrival.Companion> READY =
            OF_FILES.optional("ready", Type.COMPANION, "A marker that must lie beside the file, such as {file}.done.");
    static final Key<Duration> SETTLE =
            OF_FILES.optional("settle", Type.DURATION, "How long a file must have been unchanged.");
    static final Key<Arrival.Companion> CONTROL =
            OF_FILES.optional("control", Type.COMPANION, "A file with its row count and totals, such as {stem}.ctl.");
    static final Key<LocalTime> EXPECTED_BY = OF_FILES.optional(
            "expected_by",
            Type.TEXT.readBy(SourceKeys::timeOfDay),
            "A time of day after which no delivery is a failure.");
    static final Key<String> ARCHIVE =
            OF_FILES.optional("archive", Type.TEXT, "The folder that accepted files move to.");

    static final Key<String> CONNECTION = OF_SERVERS.defaulted(
            "connection", Type.TEXT, StepOptions.WAREHOUSE, "The connection of the table, query or API.");
    static final Key<TableName> EXCEPT =
            OF_DATABASES.optional("except", Type.TABLE.oneOrMore(), "Patterns of the tables that 'tables' leaves out.");
    static final Key<String> WATERMARK = OF_SERVERS.optional(
            "watermark",
            Type.TEXT.oneOrMore(),
            "A column that rises with each change or, with 'tables', several of which each table takes the first that it has.");
    static final Key<Duration> OVERLAP = OF_SERVERS.optional(
            "overlap",
            Type.DURATION,
            "How far before the watermark to look for late commits, or for changes that are slow to show in an API.");
    static final Key<Boolean> CHANGE_TRACKING =
            OF_DATABASES.defaulted("change_tracking", Type.FLAG, "false", "Reads the table's Change Tracking.");
    static final Key<String> CDC =
            OF_DATABASES.optional("cdc", Type.TEXT.readBy(Names.WORD::check), "A capture instance of the table.");

    private SourceKeys() {}

    static List<String> nulls(Yaml from) {
        return from.get(NULLS).items().stream()
                .flatMap(item -> item.literal().stream())
                .toList();
    }

    private static LocalTime timeOfDay(String written) {
        try {
            return LocalTime.parse(written, DateTimeFormatter.ofPattern("H:mm", Locale.ROOT));
        } catch (DateTimeParseException e) {
            throw new UsageException("'" + written + "' is not a time of day; write it like \"06:00\"");
        }
    }

    private static String glob(String written) {
        new FilePattern(written).check(Set.of());
        return written;
    }

    private static String rowEnd(String written) {
        if (written.isEmpty()) {
            throw new UsageException("it cannot be empty");
        }
        return written.replace("\\r", "\r").replace("\\n", "\n").replace("\r\n", "\n");
    }

    private static Charset encoding(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new UsageException("unknown encoding '" + name + "'; usual ones are utf-8, utf-16 and windows-1252");
        }
    }
}
