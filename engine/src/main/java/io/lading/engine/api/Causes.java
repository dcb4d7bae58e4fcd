package io.lading.engine.api;

import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.Source;
import io.lading.common.definition.Target;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.undo.AsLoaded;
import io.lading.engine.validate.Comparison;
import io.lading.engine.write.TargetWrites;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives each difference its cause, where the ledger knows one.
 *
 * @param writes of the load that stands in for it in the trial
 * @param loaded its last load
 */
record Causes(Trial trial, Load load, TargetWrites writes, LoadRecord loaded) {
    private static final String BY_ANOTHER = " in the target by something else";

    private record Origin(String file, String sha256, long line) {}

    private record Written(long batchId, String outcome, String definition) {}

    private record Fault(
            long batchId,
            String sha256,
            long line,
            @Nullable String key,
            String words) {}

    List<Verification.Difference> explain(List<Comparison.Finding> findings) {
        boolean masksKey = writes.rows().load().masksKey();
        Map<Long, Origin> origins = origins(findings);
        List<String> keys = findings.stream()
                .filter(any -> !masksKey)
                .flatMap(finding -> Stream.ofNullable(finding.key()))
                .distinct()
                .toList();
        Map<String, Written> written = written(keys);
        Map<String, Long> writers = new HashMap<>();
        written.forEach((key, last) -> writers.put(key, last.batchId()));
        Map<String, Boolean> asLoaded = load.source().isReplayable()
                ? Map.of()
                : new AsLoaded(
                                session(),
                                trial.dialect(),
                                writes.table(),
                                load.target().table().identity())
                        .of(writers);
        boolean isTraced =
                load.keepsLineage() && !masksKey && new LoadLedger(session()).tracesAllRowsOf(loaded.tableKey());
        List<Fault> faults = earlierFaults(origins.values(), keys);
        return findings.stream()
                .map(finding -> {
                    Origin origin = origins.get(finding.row());
                    Written last = written.get(String.valueOf(finding.key()));
                    String cause = rejection(finding, origin, last, faults)
                            .orElseGet(() -> change(
                                    finding,
                                    last,
                                    asLoaded.get(String.valueOf(finding.key())),
                                    isTraced && finding.key() != null));
                    return new Verification.Difference(
                            finding.outcome().name().toLowerCase(Locale.ROOT),
                            masksKey && finding.key() != null ? Column.MASK : finding.key(),
                            origin == null || origin.sha256().isEmpty() ? null : origin.file() + ":" + origin.line(),
                            finding.columns(),
                            StringUtils.defaultIfEmpty(cause, null));
                })
                .toList();
    }

    /** A row that is valid now may have been rejected under an earlier rule, or before its member came. */
    private Optional<String> rejection(
            Comparison.Finding finding, @Nullable Origin origin, @Nullable Written last, List<Fault> faults) {
        Optional<String> earlier = faults.stream()
                .filter(fault -> origin != null
                        && (origin.sha256().isEmpty()
                                ? fault.key() != null && fault.key().equals(finding.key())
                                : fault.sha256().equals(origin.sha256()) && fault.line() == origin.line()))
                .filter(fault -> finding.isRejected() || last == null || last.batchId() <= fault.batchId())
                .reduce((first, later) -> later)
                .map(fault -> "rejected in run " + fault.batchId() + ": " + fault.words());
        return earlier.or(() -> !finding.isRejected()
                ? Optional.empty()
                : session()
                        .first(
                                Trial.SQL
                                        .get("faults")
                                        .with("load_id", writes.record().id())
                                        .with("condition", Sql.of("q.staged_row = {}", finding.row()))
                                        .with("most", Sql.number(1)),
                                row -> "rejected when it is read now: " + words(row)));
    }

    /** Empty where the ledger does not know. */
    private String change(
            Comparison.Finding finding, @Nullable Written last, @Nullable Boolean isAsLoaded, boolean isTraced) {
        boolean isThere = last != null && !last.outcome().equals("DELETED");
        boolean isFixed = load.source().isReplayable();
        boolean hasPosition = load.source().positionKind().isPresent();
        String atSource =
                hasPosition ? " at the source with no new stamp" : " at the source since run " + loaded.batchId();
        if (finding.outcome() == Comparison.Outcome.DIFFERENT) {
            // A later load may have found the row unchanged, which leaves no lineage.
            boolean isConfirmed = loaded.counts().unchanged() > 0
                    && readsEveryRow()
                    && loaded.loadHash().equals(load.hash());
            if (last != null && !last.definition().equals(load.hash()) && !isConfirmed) {
                return "loaded under another definition, in run " + last.batchId();
            }
            if (finding.columns().stream().allMatch(load::isLookup)) {
                return "";
            }
            return isFixed || Boolean.FALSE.equals(isAsLoaded)
                    ? "changed" + BY_ANOTHER
                    : isAsLoaded != null
                            ? "changed" + atSource
                            : finding.hasSameStamp() ? "changed" + atSource + ", or" + BY_ANOTHER : "";
        }
        if (finding.outcome() == Comparison.Outcome.EXTRA && !finding.columns().isEmpty()) {
            return "the target has this key more than once, and only you can tell which row to delete";
        }

        if (finding.outcome() == Comparison.Outcome.MISSING) {
            return isThere || isFixed
                    ? (finding.key() == null ? "changed or deleted" : "deleted") + BY_ANOTHER
                    : isTraced ? "added" + atSource : "";
        }
        return isFixed || (isTraced && !isThere)
                ? "added" + BY_ANOTHER
                : isThere ? "deleted at the source since run " + loaded.batchId() : "";
    }

    private boolean readsEveryRow() {
        Source source = load.source();
        return source.positionKind().isEmpty()
                && load.target().mode().replaces() != Target.Scope.WINDOW
                && (load.takesCompleteExtract() || !(source.isReplayable() || source.dependsOnRun()));
    }

    private Map<Long, Origin> origins(List<Comparison.Finding> findings) {
        Map<Long, Origin> origins = new HashMap<>();
        if (!findings.isEmpty()) {
            session()
                    .query(
                            Trial.SQL
                                    .get("origins")
                                    .with("rows", writes.rows().staging().typedRows())
                                    .with("load_id", writes.record().id())
                                    .with("numbers", Sql.join(", ", findings, finding -> Sql.number(finding.row()))),
                            row -> Map.entry(
                                    row.count("_row"),
                                    new Origin(row.text("file_name"), row.text("sha256"), row.count("_source_line"))))
                    .forEach(each -> origins.put(each.getKey(), each.getValue()));
        }
        return origins;
    }

    /** By key, the last run that changed its row or, failing that, brought it. */
    private Map<String, Written> written(List<String> keys) {
        Map<String, Written> last = new HashMap<>();
        if (!keys.isEmpty()) {
            session()
                    .query(
                            Trial.SQL
                                    .get("last-outcomes")
                                    .with("table_key", load.target().table().identity())
                                    .with("keys", Sql.join(", ", keys, Sql::value)),
                            row -> Map.entry(
                                    row.text("spelled"),
                                    new Written(row.count("batch_id"), row.text("outcome"), row.text("rule_version"))))
                    .stream()
                    .filter(each -> List.of("INSERTED", "UPDATED", "UNCHANGED", "DELETED")
                            .contains(each.getValue().outcome()))
                    .forEach(each -> last.merge(
                            each.getKey(),
                            each.getValue(),
                            (earlier, later) -> later.outcome().equals("UNCHANGED")
                                    ? new Written(earlier.batchId(), earlier.outcome(), later.definition())
                                    : later));
        }
        return last;
    }

    private List<Fault> earlierFaults(Collection<Origin> origins, List<String> keys) {
        boolean byLine = load.source().isReplayable();
        return (byLine ? origins.isEmpty() : keys.isEmpty())
                ? List.of()
                : session()
                        .query(
                                Trial.SQL
                                        .get("earlier-faults")
                                        .with("load", load.name())
                                        .with(
                                                "condition",
                                                byLine
                                                        ? Sql.of(
                                                                "q.source_line IN ({})",
                                                                Sql.join(
                                                                        ", ",
                                                                        origins,
                                                                        origin -> Sql.number(origin.line())))
                                                        : Sql.of(
                                                                "q.source_key IN ({})",
                                                                Sql.join(", ", keys, Sql::value))),
                                row -> new Fault(
                                        row.count("batch_id"),
                                        row.text("sha256"),
                                        row.count("source_line"),
                                        row.textOrNull("source_key"),
                                        words(row)));
    }

    private static String words(Row fault) throws SQLException {
        return fault.text("error_type")
                + Optional.ofNullable(fault.textOrNull("column_name"))
                        .filter(name -> !name.isEmpty())
                        .map(name -> " in " + name)
                        .orElse("");
    }

    private Session session() {
        return trial.step().session();
    }
}
