package io.lading.engine.validate;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Target;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.RowKeys;
import io.lading.engine.write.TargetWrites;
import io.lading.engine.write.WriteDialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds all the rows of a source, staged and judged, against the target. */
public final class Comparison {
    /** The others are only counted. */
    private static final int MOST_LISTED = 100;

    /** What a row of the source or of the target comes to. */
    public enum Outcome {
        MISSING,
        EXTRA,
        DIFFERENT,
        KEPT,
        NEWER,
        UNCHECKED
    }

    /**
     * A row that does not agree.
     *
     * @param row its number in staging; 0 for an extra one
     * @param key unmasked; null if it has none
     * @param columns those that differ; for an extra row, those of a key that the target has more than once
     */
    public record Finding(
            Outcome outcome,
            long row,
            @Nullable String key,
            List<String> columns,
            boolean isRejected,
            boolean hasSameStamp) {}

    private final Session session;
    private final WriteDialect dialect;
    private final TargetWrites writes;
    private final IncomingRows rows;
    private final Agreement agreement;
    private final @Nullable IncomingRows newer;
    private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
    private final List<Finding> findings = new ArrayList<>();
    private long unmatched;

    /** @param newer the rows that the next run would read, if the source keeps a position */
    public Comparison(
            Session session,
            WriteDialect dialect,
            TargetWrites writes,
            Agreement agreement,
            @Nullable IncomingRows newer) {
        this.session = session;
        this.dialect = dialect;
        this.writes = writes;
        this.rows = writes.rows();
        this.agreement = agreement;
        this.newer = newer;
        if (agreement.hasKey()) {
            compareByKey();
        } else {
            compareWithoutKey();
        }
    }

    public long count(Outcome outcome) {
        return counts.getOrDefault(outcome, 0L);
    }

    /** The first of each kind. */
    public List<Finding> findings() {
        return findings.stream()
                .sorted(Comparator.comparing(Finding::outcome).thenComparing(Finding::row))
                .toList();
    }

    private void compareByKey() {
        Sql counterpart = agreement.isCounterpart();
        List<String> compared = agreement.compared();
        Sql flags = compared.isEmpty()
                ? Sql.text("''")
                : new RowKeys(rows)
                        .concatenate(
                                "",
                                compared.stream()
                                        .map(column ->
                                                Sql.of("CASE WHEN {} THEN '1' ELSE '0' END", agreement.differs(column)))
                                        .toList());
        read(
                writes.besideTarget(rows.valid(), counterpart),
                Sql.of("NOT {} OR {}", writes.isKnown(), agreement.differs()),
                flags,
                false);
        long matched = count(Sql.of("FROM ({}) s", rows.valid())) - unmatched;
        if (writes.record().counts().rejected() > 0) {
            List<String> key = writes.target().rowKey();
            Sql rejects = Agreement.SQL
                    .get("standing-rejects")
                    .with("rows", rows.all(rows.hasLookupInKey()))
                    .with("skip", rows.staging().skipTable())
                    .with("keys", Sql.join(", ", key, rows::value))
                    .with("has_key", rows.hasValues(key))
                    .with(
                            "last_wins",
                            Sql.text(writes.target().mode().onChange() == Target.OnChange.NOTHING ? "1 = 0" : "1 = 1"));
            read(writes.besideTarget(rejects, counterpart), TargetWrites.ALWAYS, Sql.text("''"), true);
        }
        boolean hasRowForEachKey =
                writes.target().effective() == null && writes.target().mode().replaces() != Target.Scope.WINDOW;
        if (!hasRowForEachKey
                || count(writes.targetRows(Sql.of("{} AND {}", agreement.inScope(), counterpart))) != matched
                || hasLoadedPlaceholders()) {
            findLacking();
            findRepeated();
        }
    }

    private void findRepeated() {
        List<String> key = writes.target().key();
        session.stream(
                Agreement.SQL
                        .get("repeated-keys")
                        .with("key", storedKey())
                        .with(
                                "from",
                                writes.targetRows(Sql.of(
                                        "{} AND {} AND {}",
                                        agreement.inScope(),
                                        writes.target().effective() == null
                                                ? agreement.isCounterpart()
                                                : TargetWrites.ALWAYS,
                                        writes.hasKeyOf(rows.valid()))))
                        .with(
                                "columns",
                                Sql.join(
                                        ", ",
                                        Stream.concat(
                                                        key.stream(),
                                                        Stream.ofNullable(writes.target()
                                                                        .effective())
                                                                .map(any -> Target.VALID_FROM))
                                                .toList(),
                                        writes::stored)),
                result -> Map.entry(result.getString("spelled"), result.getLong("surplus")),
                repeat -> note(new Finding(Outcome.EXTRA, 0, repeat.getKey(), key, false, false), repeat.getValue()));
    }

    private Sql storedKey() {
        return RowKeys.stored(dialect, writes.table(), "t", writes.target().key());
    }

    /** They would make up for as many rows that the source lacks. */
    private boolean hasLoadedPlaceholders() {
        return session.exists(
                Sql.of("SELECT 1 {}", writes.targetRows(writes.managed().isPlaceholder())));
    }

    private void read(Sql from, Sql unequal, Sql flags, boolean ofRejects) {
        GoneDeliveries gone = new GoneDeliveries(session, dialect, rows.load(), writes.record());
        List<String> compared = agreement.compared();
        Sql query = Agreement.SQL
                .get("unequal-rows")
                .with("key", agreement.key())
                .with("known", writes.isKnown())
                .with("flags", flags)
                .with("from", from)
                .with("same_stamp", ofRejects ? TargetWrites.ALWAYS : agreement.hasSameStamp())
                .with("unequal", unequal)
                .with("newer", Sql.of("SELECT DISTINCT {} AS spelled FROM ({}) s", agreement.key(), newerRows()))
                .with("gone", gone.keys())
                .with("is_overtaken", gone.isOvertaken());
        session.stream(
                query,
                result -> {
                    boolean known = result.getInt("is_known") == 1;
                    boolean sameStamp = known && !ofRejects && result.getInt("has_same_stamp") == 1;
                    String marks = result.getString("unequal");
                    Outcome outcome = result.getInt("is_overtaken") == 1
                            ? Outcome.UNCHECKED
                            : result.getInt("is_newer") == 1 && !sameStamp
                                    ? Outcome.NEWER
                                    : known ? Outcome.DIFFERENT : Outcome.MISSING;
                    unmatched += known || ofRejects ? 0 : 1;
                    return new Finding(
                            outcome,
                            result.getLong("_row"),
                            result.getString("spelled"),
                            IntStream.range(0, known ? marks.length() : 0)
                                    .filter(i -> marks.charAt(i) == '1')
                                    .mapToObj(compared::get)
                                    .toList(),
                            ofRejects,
                            sameStamp);
                },
                finding -> note(finding, 1));
    }

    private void findLacking() {
        Sql lacks = Sql.of(
                "{} AND NOT {}",
                agreement.inScope(),
                writes.hasKeyOf(Sql.of(
                        "SELECT s.* FROM ({}) s WHERE NOT {}",
                        rows.all(rows.hasLookupInKey()),
                        rows.has(RowStatus.DELETE_EVENT))));
        Sql settled = Sql.of("{} AND NOT {}", lacks, writes.hasKeyOf(newerRows()));
        long all = count(writes.targetRows(lacks));
        long extra = all == 0 || newer == null ? all : count(writes.targetRows(settled));
        counts.merge(Outcome.NEWER, all - extra, Long::sum);
        counts.merge(removesLacking() ? Outcome.EXTRA : Outcome.KEPT, extra, Long::sum);
        if (removesLacking() && extra > 0) {
            findings.addAll(session.query(
                    Agreement.SQL
                            .get("first-rows")
                            .with("columns", Sql.of("{} AS spelled", storedKey()))
                            .with("from", writes.targetRows(settled))
                            .with("order", Sql.join(", ", writes.target().key(), writes::stored))
                            .with("most", Sql.number(MOST_LISTED)),
                    row -> new Finding(Outcome.EXTRA, 0, row.textOrNull("spelled"), List.of(), false, false)));
        }
    }

    private void compareWithoutKey() {
        session.stream(
                agreement
                        .withFingerprints(Agreement.SQL.get("unequal-groups"))
                        .with("newer", newer == null ? newerRows() : newer.all(true)),
                result -> new long[] {
                    result.getLong("incoming"), result.getLong("newer"), result.getLong("kept"), result.getLong("place")
                },
                group -> {
                    long lacking = group[0] - group[2];
                    long coming = Math.max(0, Math.min(lacking, group[1]));
                    counts.merge(Outcome.NEWER, coming, Long::sum);
                    note(
                            new Finding(
                                    lacking > 0 ? Outcome.MISSING : removesLacking() ? Outcome.EXTRA : Outcome.KEPT,
                                    lacking > 0 ? group[3] : 0,
                                    null,
                                    List.of(),
                                    false,
                                    false),
                            Math.abs(lacking) - coming);
                });
        session.stream(
                Sql.of("SELECT s._row FROM ({}) s", rows.withStatus(RowStatus.REJECTED, false)),
                result -> result.getLong(1),
                row -> note(new Finding(Outcome.MISSING, row, null, List.of(), true, false), 1));
    }

    private Sql newerRows() {
        return newer == null
                ? Sql.of("SELECT s.* FROM ({}) s WHERE 1 = 0", rows.all(true))
                : newer.all(rows.hasLookupInKey());
    }

    private boolean removesLacking() {
        return writes.target().mode().replaces() != Target.Scope.NOTHING
                || writes.target().deletes() != Target.Deletes.IGNORE;
    }

    private void note(Finding finding, long howMany) {
        long before = count(finding.outcome());
        counts.put(finding.outcome(), before + howMany);
        if (howMany > 0
                && before < MOST_LISTED
                && finding.outcome().compareTo(Outcome.DIFFERENT) <= 0
                && (finding.row() != 0 || finding.key() != null)) {
            findings.add(finding);
        }
    }

    private long count(Sql from) {
        return session.count(dialect.count(from));
    }
}
