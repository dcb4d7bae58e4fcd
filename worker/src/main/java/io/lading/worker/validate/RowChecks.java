package io.lading.worker.validate;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.ConversionError;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Sql;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.worker.ledger.Findings;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.Verdict;
import io.lading.worker.staging.Dimension;
import io.lading.worker.staging.FirstSightings;
import io.lading.worker.staging.IncomingRows;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checks that a load's definition asks for, beyond the types of its columns. */
record RowChecks(LoadJob job, IncomingRows rows) {
    /** @param late true for those that need a lookup, false for the others */
    List<Check> list(boolean late, Findings findings) {
        Load load = job.load();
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
                .forEach(column -> checks.add(missing(column, ConversionError.MISSING.detail())));
        String windowColumn = load.target().windowColumn();
        if (windowColumn != null && load.isLookup(windowColumn) == late) {
            WindowBounds bounds = WindowBounds.of(job, job.dialect(), windowColumn, rows.type(windowColumn));
            if (findings.spanOf(windowColumn)
                    .filter(span -> job.session().exists(bounds.ifTheyContain(span)))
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
    List<Check> misses(Findings findings) {
        List<Dimension> suspects = new ArrayList<>(
                rows.dimensions().stream().filter(Dimension::needsMatch).toList());
        List<Dimension> sighted = suspects.stream()
                .filter(dimension -> FirstSightings.covers(job.load(), dimension.lookup()))
                .toList();
        if (!sighted.isEmpty() && !anySightingIsInDoubt(sighted, findings)) {
            suspects.removeAll(sighted);
        }
        return suspects.stream()
                .map(dimension -> new Check(
                        "UNKNOWN_KEY",
                        dimension.lookup().inputs(),
                        dimension.missed(rows),
                        "not in " + dimension.table()))
                .toList();
    }

    /** COALESCE hides how few they are from the planner, which might otherwise scan a dimension for each. */
    private boolean anySightingIsInDoubt(List<Dimension> dimensions, Findings findings) {
        return rows.count(Sql.of(
                        "SELECT s._row FROM ({}) s WHERE s._row BETWEEN 1 AND {} AND COALESCE(s._lading_first_sighting, 0) <> 0 AND (s._lading_first_sighting <> {} OR {})",
                        rows.all(true),
                        Sql.number(requireNonNullElse(findings.lastSighting(), Long.MAX_VALUE)),
                        Sql.number(FirstSightings.markOf(job.load())),
                        Sql.join(" OR ", dimensions, dimension -> dimension.missed(rows))))
                > 0;
    }

    /** A NULL that another fault has caused is not logged again. */
    Check missing(String column, String detail) {
        List<Sql> conditions = new ArrayList<>(List.of(Sql.of("{} IS NULL", rows.value(column))));
        conditions.add(job.load()
                .column(column)
                .map(declared -> Sql.of(
                        "(s._faults IS NULL OR SUBSTRING(s._faults, {}, 1) = {})",
                        Sql.number(job.load().columns().indexOf(declared) + 1L),
                        String.valueOf(ConversionError.NONE)))
                .orElse(Sql.of("s._faults IS NULL AND NOT {}", rows.has(Verdict.REJECTED))));
        if (job.load().isLookup(column)) {
            rows.dimensions().stream()
                    .filter(dimension -> dimension.lookup().name().equals(column))
                    .forEach(dimension -> conditions.add(Sql.of("NOT {}", dimension.missed(rows))));
        }
        return new Check(ConversionError.MISSING.errorType(), List.of(column), Sql.join(" AND ", conditions), detail);
    }

    /** Tried alone first, so that an error in it is reported under its name. */
    private Sql rule(String name, String rule, boolean late) {
        Sql failed = Sql.of("NOT {}", job.expression(rule));
        try {
            job.session().exists(Sql.of("SELECT 1 FROM ({}) s WHERE 1 = 0 AND {}", rows.all(late), failed));
        } catch (DatabaseException e) {
            throw e.in("rule " + name);
        }
        return failed;
    }

    private List<String> mentionedIn(String rule) {
        String withoutStrings = rule.replaceAll("'[^']*'", "");
        return Stream.concat(job.load().columns().stream().map(Column::name), job.load().storedColumns().stream())
                .distinct()
                .filter(column -> Pattern.compile("(?iu)(?<![\\w:])" + Pattern.quote(column) + "(?!\\w)")
                        .matcher(withoutStrings)
                        .find())
                .toList();
    }
}
