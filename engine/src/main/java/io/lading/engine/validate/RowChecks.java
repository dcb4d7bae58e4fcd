package io.lading.engine.validate;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.ConversionError;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Sql;
import io.lading.common.database.WindowBounds;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.Lookup;
import io.lading.engine.ledger.StagingProfile;
import io.lading.engine.staging.Dimension;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.LookupKeySample;
import io.lading.engine.staging.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checks that a load's definition asks for, beyond the types of its columns. */
record RowChecks(Staging staging, IncomingRows rows) {
    /** @param late true for those that need a lookup, false for the others */
    List<Check> list(boolean late, StagingProfile profile) {
        Load load = rows.load();
        List<Check> checks = new ArrayList<>();
        load.rules().forEach((name, rule) -> {
            List<String> columns = mentionedIn(rule);
            if (columns.stream().anyMatch(load::isLookup) == late) {
                checks.add(new Check("RULE_FAILED", columns, rule(name, rule, late), name + ": " + rule));
            }
        });
        load.storedColumns().stream()
                .filter(column ->
                        load.column(column).isEmpty() && load.requires(column) && load.isLookup(column) == late)
                .forEach(column -> checks.add(Check.missing(rows, column, ConversionError.MISSING.detail())));
        if (load.hasTarget() && rows.hasLookupInKey() == late) {
            List<String> key = load.target().key();
            rows.dialect()
                    .types()
                    .tooLongToIndex(
                            key.stream().map(rows::value).toList(),
                            key.stream().map(rows::type).toList())
                    .ifPresent(failed -> checks.add(new Check(
                            ConversionError.TOO_LONG.errorType(),
                            key,
                            failed,
                            "longer than the index of a key can hold")));
        }
        String windowColumn = load.target().windowColumn();
        if (windowColumn != null && load.isLookup(windowColumn) == late) {
            WindowBounds bounds = rows.window(windowColumn, rows.type(windowColumn));
            if (profile.spanOf(windowColumn)
                    .filter(span -> staging.session().exists(bounds.ifTheyContain(span.least(), span.greatest())))
                    .isEmpty()) {
                checks.add(new Check(
                        "OUTSIDE_WINDOW",
                        List.of(windowColumn),
                        Sql.of("NOT {}", bounds.contain(rows.value(windowColumn))),
                        "outside the window " + bounds));
            }
        }
        return checks;
    }

    /** One for each lookup that some row may miss. */
    List<Check> misses(StagingProfile profile, Lookup.Missing missing) {
        List<Dimension> suspects = new ArrayList<>(rows.dimensions().stream()
                .filter(dimension -> dimension.lookup().missing() == missing)
                .toList());
        List<Dimension> sampled = suspects.stream()
                .filter(dimension -> LookupKeySample.covers(rows.load(), dimension.lookup()))
                .toList();
        if (!sampled.isEmpty() && !anySampledRowMisses(sampled, profile)) {
            suspects.removeAll(sampled);
        }
        return suspects.stream()
                .map(dimension -> new Check(
                        "UNKNOWN_KEY", dimension.lookup().inputs(), dimension.missed(), "not in " + dimension.table()))
                .toList();
    }

    /** COALESCE hides how few they are from the planner, which might otherwise scan a dimension for each. */
    private boolean anySampledRowMisses(List<Dimension> dimensions, StagingProfile profile) {
        return staging.count(Sql.of(
                        "SELECT s._row FROM ({}) s WHERE s._row BETWEEN 1 AND {} AND COALESCE(s._lading_first_sighting, 0) <> 0 AND (s._lading_first_sighting <> {} OR {})",
                        rows.all(true),
                        Sql.number(requireNonNullElse(profile.lastSighting(), Long.MAX_VALUE)),
                        Sql.number(LookupKeySample.markOf(rows.load())),
                        Sql.join(" OR ", dimensions, dimension -> dimension.missed())))
                > 0;
    }

    /** Tried alone first, so that an error in it is reported under its name. */
    private Sql rule(String name, String rule, boolean late) {
        Sql failed = Sql.of("NOT {}", rows.expression(rule));
        try {
            staging.session().exists(Sql.of("SELECT 1 FROM ({}) s WHERE 1 = 0 AND {}", rows.all(late), failed));
        } catch (DatabaseException e) {
            throw e.in("rule " + name);
        }
        return failed;
    }

    private List<String> mentionedIn(String rule) {
        String withoutStrings = rule.replaceAll("'[^']*'", "");
        return Stream.concat(rows.load().columns().stream().map(Column::name), rows.load().storedColumns().stream())
                .distinct()
                .filter(column -> Pattern.compile("(?iu)(?<![\\w:])" + Pattern.quote(column) + "(?!\\w)")
                        .matcher(withoutStrings)
                        .find())
                .toList();
    }
}
