package io.lading.common.definition.yaml;

import io.lading.common.definition.Arrival;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.TableName;

/** The keys of an entry of a pipeline's steps. */
final class StepKeys {
    /** Whether a step runs in a transaction of Lading's. */
    enum Transaction {
        NONE,
        SINGLE
    }

    /** What follows a lost attempt. */
    enum OnLost {
        RETRY,
        FAIL
    }

    /** A step has exactly one of these. */
    static final Keys ACTIONS = new Keys();

    static final Keys ALL = new Keys(ACTIONS, OptionKeys.ALL);

    static final Key<String> SQL = ACTIONS.optional("sql", Type.TEXT, "Inline SQL.");
    static final Key<String> SCRIPT = ACTIONS.optional(
            "script", Type.TEXT, "A file of SQL, whose twin NAME.sqlserver.sql or NAME.postgresql.sql comes first.");
    static final Key<TableName> PROCEDURE = ACTIONS.optional("procedure", Type.TABLE, "A procedure to call.");
    static final Key<?> SSIS = ACTIONS.optional(
            "ssis",
            Type.TEXT.or(Ssis.ALL.mapping("package")),
            "A package in the SSIS catalog, as FOLDER/PROJECT/PACKAGE.dtsx or by its parts.");
    static final Key<String> AGENT_JOB =
            ACTIONS.optional("agent_job", Type.TEXT, "The name of a SQL Server Agent job.");
    static final Key<?> EXPORT =
            ACTIONS.optional("export", Export.ALL.mapping("export"), "Writes a query's rows, or a table's, to a file.");
    static final Key<String> COMMAND = ACTIONS.optional(
            "command",
            Type.ANY_SCALAR.list(),
            "A program and its arguments, which may hold the run's values and which no shell reads.");

    static final Key<?> PARAMS =
            ALL.optional("params", Type.ANY_SCALAR.byName(), "Arguments: constants, or :NAME for a value of the run.");
    static final Key<?> ENV = ALL.optional(
            "env",
            Type.ANY_SCALAR.byName(),
            "A command's environment variables: text with the run's values, or a reference.");
    static final Key<Transaction> TRANSACTION = ALL.defaulted(
            "transaction", Type.choice(Transaction.values()), "single", "none, for code that commits by itself.");
    static final Key<OnLost> ON_LOST = ALL.defaulted(
            "on_lost",
            Type.choice(OnLost.values()),
            "fail",
            "For a command, or with transaction: none, what follows a lost attempt.");
    static final Key<TableName> WRITES =
            ALL.implied("writes", Type.TABLE.oneOrMore(), "inferred", "Tables that it changes.");
    static final Key<?> LINEAGE =
            ALL.optional("lineage", Links.ALL.mapping("links"), "Which rows the step made from which.");

    static final Key<?> CHECKS = ALL.optional(
            "checks",
            Type.TEXT.or(Checks.ALL.mapping("check")).byName(),
            "What must hold before the step commits: each a SQL condition, or a query that must find no row.");

    private StepKeys() {}

    /** The keys of one of 'checks'. */
    static final class Checks {
        static final Keys ALL = new Keys();

        static final Key<String> SQL = ALL.required(
                "sql", Type.TEXT, "SELECT 1 FROM dw.totals WHERE amount < 0", "The condition or the query.");
        static final Key<Boolean> WARN =
                ALL.defaulted("warn", Type.FLAG, "false", "Raises an alert, and lets the step complete.");

        private Checks() {}
    }

    /** The keys of 'export'. */
    static final class Export {
        static final Keys ALL = new Keys();

        static final Key<String> QUERY = ALL.optional("query", Type.TEXT, "A SELECT, with the run's values as :NAME.");
        static final Key<TableName> TABLE = ALL.optional("table", Type.TABLE, "A table or view, in place of a query.");
        static final Key<String> FILE = ALL.required(
                "file",
                Type.TEXT,
                "\"out/sales_{window_start:yyyyMMdd}.csv\"",
                "Where it goes, in any store, with the run's values.");
        static final Key<FileSource.Format> FORMAT = ALL.implied(
                "format",
                Type.choice(
                        FileSource.Format.CSV,
                        FileSource.Format.JSONL,
                        FileSource.Format.PARQUET,
                        FileSource.Format.XLSX),
                "by the file's extension",
                "The file's format.");
        static final Key<String> SEPARATOR = ALL.implied(
                "separator",
                Type.TEXT.readBy(FileSource::separator),
                "a comma, or a tab in a .tsv file",
                "The character between a CSV file's fields.");
        static final Key<Boolean> HEADER =
                ALL.defaulted("header", Type.FLAG, "true", "Whether a CSV file's first row names the columns.");
        static final Key<Arrival.Companion> READY =
                ALL.optional("ready", Type.COMPANION, "A marker to write last, such as {file}.done.");
        static final Key<Arrival.Companion> CONTROL =
                ALL.optional("control", Type.COMPANION, "A file for its row count and totals, such as {stem}.ctl.");

        private Export() {}
    }

    /** The keys of 'ssis'. */
    static final class Ssis {
        static final Keys ALL = new Keys();

        static final Key<String> FOLDER = ALL.required("folder", Type.TEXT, "Sales", "The folder in the catalog.");
        static final Key<String> PROJECT = ALL.required("project", Type.TEXT, "Sales", "The project in that folder.");
        static final Key<String> PACKAGE = ALL.required("package", Type.TEXT, "Sales", "The package in that project.");
        static final Key<Integer> REFERENCE =
                ALL.optional("reference", Type.integer(1), "The id of an environment reference.");
        static final Key<Boolean> USE_32_BIT =
                ALL.defaulted("use32bit", Type.FLAG, "false", "Runs it in the 32-bit runtime.");

        private Ssis() {}
    }

    /** The keys of 'lineage'. */
    static final class Links {
        static final Keys ALL = new Keys();

        static final Key<TableName> FROM =
                ALL.required("from", Type.TABLE, "dw.sales", "The table that the step reads.");
        static final Key<TableName> TO = ALL.required("to", Type.TABLE, "dw.totals", "The table that the step writes.");
        static final Key<String> KEYS = ALL.required(
                "keys",
                Type.TEXT,
                "SELECT sale_id AS source_key, customer_id AS target_key FROM dw.sales",
                "A query of source_key and target_key.");

        private Links() {}
    }
}
