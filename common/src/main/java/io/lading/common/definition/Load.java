package io.lading.common.definition;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A source into a table.
 *
 * @param columns empty if a database source's own are to be used
 * @param checks conditions on the valid rows as a whole
 * @param shards how many workers may stage it at once
 * @param stagingHash of what decides the staged rows
 * @param hash of all that decides the rows in the target
 */
public record Load(
        String name,
        Source source,
        List<Column> columns,
        Map<String, String> derive,
        Map<String, String> rules,
        List<Lookup> lookups,
        Map<String, String> checks,
        RowLimit maxRejected,
        boolean retryRejects,
        boolean lastDuplicateWins,
        long batchRows,
        int shards,
        Target target,
        StepOptions options,
        LoadAlerts alerts,
        boolean keepsLineage,
        Safeguards safeguards,
        String stagingHash,
        String hash) {

    public static final int LONGEST_RULE_NAME = 128;
    /** Staging has two columns for each, and SQL Server's tables have 1,024 at most. */
    public static final int MOST_COLUMNS = 500;

    public static final int MOST_SHARDS = 100;

    public static final String VALID_VIEW = "_valid";

    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    public boolean isLookup(String columnName) {
        return lookups.stream().anyMatch(lookup -> lookup.name().equals(columnName));
    }

    /** The columns that the target receives: declared, derived and looked up. */
    public List<String> storedColumns() {
        List<String> names = new ArrayList<>();
        columns.stream().filter(Column::store).forEach(column -> names.add(column.name()));
        names.addAll(derive.keySet());
        lookups.forEach(lookup -> names.add(lookup.name()));
        return names;
    }

    /** Whether a row without a value here is rejected. */
    public boolean requires(String columnName) {
        return column(columnName).map(Column::notNull).orElse(false)
                || target.rowKey().contains(columnName)
                || columnName.equals(target.windowColumn());
    }

    public boolean hasSensitiveColumn() {
        return columns.isEmpty()
                ? !sensitivePatterns().patterns().isEmpty()
                : columns.stream().anyMatch(Column::sensitive);
    }

    private NamePatterns sensitivePatterns() {
        return source instanceof DatabaseSource database ? database.sensitive() : NamePatterns.NONE;
    }

    /** The entry with 'tables' that it stands for one table of. */
    public Optional<DatabaseSource.Member> member() {
        return source instanceof DatabaseSource database ? Optional.ofNullable(database.member()) : Optional.empty();
    }

    /** What is derived or looked up may give a sensitive value away. */
    public boolean isMasked(String columnName) {
        return column(columnName)
                .map(Column::sensitive)
                .or(() -> Optional.of(sensitivePatterns().match(columnName))
                        .filter(any -> columns.isEmpty() && !derive.containsKey(columnName) && !isLookup(columnName)))
                .or(() -> lookups.stream()
                        .filter(lookup -> lookup.name().equals(columnName))
                        .findFirst()
                        .map(lookup -> lookup.inputs().stream()
                                .anyMatch(input ->
                                        column(input).map(Column::sensitive).orElseGet(this::hasSensitiveColumn))))
                .orElseGet(this::hasSensitiveColumn);
    }

    public boolean masksKey() {
        return target.key().stream().anyMatch(this::isMasked);
    }

    /** Whether its watermark is, or may be, a sensitive column. */
    public boolean masksPosition() {
        return source.positionColumn()
                .map(name -> Column.plain(name, ColumnType.TEXT, false, true))
                .filter(watermark -> sensitivePatterns().match(watermark.name())
                        || columns.stream()
                                .anyMatch(column -> column.sensitive()
                                        && (column.name().equalsIgnoreCase(watermark.name())
                                                || column.mayShareField(watermark))))
                .isPresent();
    }

    /** The name of the entry with 'tables' that it belongs to. */
    public Optional<String> set() {
        return member().map(DatabaseSource.Member::set);
    }

    public boolean hasTarget() {
        return target.mode() != Target.Mode.VIEW;
    }

    /** Its position passes a rejected row, so nothing else would bring that row again. */
    public boolean retriesEveryReject() {
        return source.positionKind().isPresent();
    }

    public boolean triesRejectsAgain() {
        return retryRejects || retriesEveryReject();
    }

    public boolean isChangeFeed() {
        return source.isChangeFeed();
    }

    /** A watermark shows no deleted rows, so the keys are compared. */
    public boolean looksForLostKeys() {
        return source.positionColumn().isPresent() && target.deletes() != Target.Deletes.IGNORE;
    }

    /** Its key, if the source's catalog has given it. */
    public Optional<List<String>> listedKey() {
        return member().filter(DatabaseSource.Member::keyIsListed).map(any -> target.key());
    }

    public boolean omits(String sourceColumn) {
        return source instanceof DatabaseSource database && database.omitted().match(sourceColumn);
    }

    public boolean hasDeleteEvents() {
        return isChangeFeed() || looksForLostKeys();
    }

    /** Whether a delivery is the whole truth, rather than an addition to earlier ones. */
    public boolean takesCompleteExtract() {
        return target.mode().replaces() != Target.Scope.NOTHING
                || (target.deletes() != Target.Deletes.IGNORE && !looksForLostKeys());
    }

    /** The column in which the target keeps the source's watermark. */
    public Optional<Column> storedPositionColumn() {
        return source.positionColumn().filter(any -> hasTarget()).flatMap(watermark -> columns.stream()
                .filter(column ->
                        column.store() && Column.normalize(column.header()).equals(Column.normalize(watermark)))
                .findFirst());
    }

    /** Whether loading the same rows again leaves the target as it is. */
    public boolean isRepeatable() {
        return !hasTarget()
                || target.mode().replaces() != Target.Scope.NOTHING
                || !target.key().isEmpty();
    }

    public boolean needsWindow() {
        return target.mode().replaces() == Target.Scope.WINDOW || source.needsWindow();
    }

    public UsageException lacksWindow() {
        return new UsageException("The load '" + name
                + "' needs a window. Give the pipeline a 'window', or run it with --from and --to.");
    }

    /** The dimensions that its lookups may add members to. */
    public List<TableName> extendedDimensions() {
        return lookups.stream()
                .filter(lookup -> lookup.missing() != Lookup.Missing.REJECT)
                .map(Lookup::table)
                .toList();
    }

    /** With the source's own columns, and every mention of one spelled as the source spells it. */
    public Load withColumns(List<Column> found) {
        List<String> names = Stream.of(
                        found.stream().map(Column::name),
                        derive.keySet().stream(),
                        lookups.stream().map(Lookup::name))
                .flatMap(some -> some)
                .toList();
        Set<String> seen = new HashSet<>();
        names.stream()
                .filter(each -> !seen.add(each.toLowerCase(Locale.ROOT)))
                .findFirst()
                .ifPresent(twice -> {
                    throw new LadingException(
                            ErrorCode.SOURCE_MISMATCH,
                            "The load has two columns '" + twice + "'. Rename one, or declare the load's 'columns'.");
                });
        found.stream()
                .filter(column -> column.store()
                        && Stream.concat(target.managedColumns().stream(), Stream.ofNullable(target.surrogate()))
                                .anyMatch(column.name()::equalsIgnoreCase))
                .findFirst()
                .ifPresent(column -> {
                    throw new LadingException(
                            ErrorCode.SOURCE_MISMATCH,
                            "The source has a column '" + column.name()
                                    + "', which Lading fills by itself in this target. Put it in 'omit', or declare it under another name.");
                });
        UnaryOperator<String> own = wanted -> names.stream()
                .filter(wanted::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new LadingException(
                        ErrorCode.SOURCE_MISMATCH,
                        "The source has no column '" + wanted + "'" + Suggestions.nearest(wanted, names)));
        return new Load(
                name,
                source,
                found.stream()
                        .map(column -> sensitivePatterns().match(column.name()) ? column.asSensitive() : column)
                        .toList(),
                derive,
                rules,
                lookups.stream().map(lookup -> lookup.respelled(own)).toList(),
                checks,
                maxRejected,
                retryRejects,
                lastDuplicateWins,
                batchRows,
                shards,
                target.respelled(own),
                options,
                alerts,
                keepsLineage,
                safeguards,
                stagingHash,
                hash);
    }

    /** The same under other names, for a trial that keeps nothing. */
    public Load standingIn(String otherName, TableName table) {
        Map<String, String> ownChecks = new LinkedHashMap<>(checks);
        ownChecks.replaceAll((check, sql) ->
                sql.replaceAll("(?i)\\b" + Pattern.quote(name + VALID_VIEW) + "\\b", otherName + VALID_VIEW));
        return new Load(
                otherName,
                source,
                columns,
                derive,
                rules,
                lookups,
                ownChecks,
                maxRejected,
                retryRejects,
                lastDuplicateWins,
                batchRows,
                1,
                target.at(table),
                options,
                alerts,
                false,
                Safeguards.NONE,
                stagingHash,
                hash);
    }

    /** Whether a member's version that comes late can make its target's keys wrong. */
    public boolean looksUpAsOf() {
        return hasTarget() && lookups.stream().anyMatch(lookup -> lookup.asOf() != null);
    }
}
