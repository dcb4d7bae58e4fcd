package io.lading.common.definition;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step that is no part of a load: the user's own code, or an export. */
public record SqlStep(
        String name,
        Action action,
        boolean transactional,
        boolean retryWhenLost,
        List<TableName> writes,
        boolean declaresWrites,
        @Nullable KeyLinks lineage,
        List<Check> checks,
        StepOptions options) {

    /** Its own SQL, in each dialect. */
    public Collection<String> texts() {
        return action instanceof Script script
                ? script.textByDialect().values()
                : action instanceof Export export
                        ? Stream.ofNullable(export.query()).toList()
                        : List.of();
    }

    /** A query of source_key and target_key, which says which rows of one table the step made which of another's from. */
    public record KeyLinks(TableName from, TableName to, String keys) {}

    /**
     * What has to hold before the step commits.
     *
     * @param sql a condition, or a query that must find no row
     * @param warns whether the step goes on all the same
     */
    public record Check(String name, String sql, boolean warns) {}

    /** What it runs. */
    public sealed interface Action {}

    /** Inline SQL or a file, by dialect; a dialect that has none is absent. */
    public record Script(String label, Map<String, String> textByDialect) implements Action {}

    /** A call. An argument is a constant, or :NAME for one of the run's values; empty is NULL. */
    public record Procedure(TableName name, Map<String, Optional<String>> arguments) implements Action {}

    /**
     * A package in the SSIS catalog.
     *
     * @param reference the id of an environment reference
     * @param parameters each a Boolean, an Integer, or text that may be :NAME
     */
    public record SsisPackage(
            String folder,
            String project,
            String name,
            @Nullable Integer reference,
            boolean use32Bit,
            Map<String, Object> parameters)
            implements Action {
        /** By the names of SSIS's types. */
        public static final Map<String, String> SQL_TYPES = Map.of(
                "Boolean",
                "bit",
                "Byte",
                "tinyint",
                "Int16",
                "smallint",
                "Int32",
                "int",
                "Int64",
                "bigint",
                "Single",
                "real",
                "Double",
                "float",
                "Decimal",
                "decimal(38,18)",
                "DateTime",
                "datetime",
                "String",
                "nvarchar(4000)");
    }

    /** A job of SQL Server Agent. */
    public record AgentJob(String name) implements Action {}

    /**
     * A query's rows, or a table's, written to a file.
     *
     * @param ready a marker to write after it
     * @param control a file for its row count and totals
     */
    public record Export(
            @Nullable String query,
            @Nullable TableName table,
            Template file,
            FileSource.Format format,
            String separator,
            boolean header,
            Arrival.@Nullable Companion ready,
            Arrival.@Nullable Companion control,
            @Nullable SftpServer server)
            implements Action {
        /** Of its file, its control file and its marker, as they are written. */
        public List<String> names() {
            return Stream.concat(
                            Stream.of(file.text()),
                            Stream.of(control, ready)
                                    .filter(Objects::nonNull)
                                    .map(companion -> companion.of(file.text())))
                    .toList();
        }

        /** The same under a test's folder, wherever it really goes. */
        public Export under(String folder) {
            return new Export(
                    query,
                    table,
                    new Template(new FilePattern(file.text()).under(folder).text()),
                    format,
                    separator,
                    header,
                    ready,
                    control,
                    null);
        }
    }

    /**
     * A program on the worker's machine.
     *
     * @param environment each value may be a reference instead
     */
    public record Command(List<Template> arguments, Map<String, Template> environment) implements Action {}
}
