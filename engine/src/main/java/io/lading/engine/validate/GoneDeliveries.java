package io.lading.engine.validate;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Premises;
import io.lading.engine.write.WriteDialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Which rows that are read again may have been overtaken by a delivery that cannot be. Its SQL has the row as d, and {@link #keys} as g. */
final class GoneDeliveries {
    private final LoadRecord record;
    private final WriteDialect dialect;
    private final boolean lastWins;
    private final Map<Long, Long> places = new TreeMap<>();
    private final List<Long> untraced = new ArrayList<>();

    GoneDeliveries(Session session, WriteDialect dialect, Load load, LoadRecord record) {
        this.record = record;
        this.dialect = dialect;
        this.lastWins = load.target().mode().onChange() != Target.OnChange.NOTHING;
        LoadLedger ledger = new LoadLedger(session);
        List<Premises.Gone> gone = Optional.ofNullable(ledger.premises(record).doubt())
                .map(Premises.Doubt::gone)
                .orElse(List.of());
        long carried = gone.isEmpty()
                ? 0
                : ledger.parts(record).stream().filter(SourcePart::isCarried).count();
        gone.stream()
                .filter(part -> !lastWins || part.place() > 0)
                .forEach(part -> places.merge(part.loadId(), carried + part.place(), lastWins ? Math::max : Math::min));
        boolean masksKey = load.masksKey();
        List.copyOf(places.keySet()).stream()
                // An unchanged row has no lineage, and may yet be the last word on its key.
                .filter(id -> masksKey || !ledger.hasLineage(id) || (lastWins && ledger.hasUnchangedRows(id)))
                .forEach(id -> untraced.add(requireNonNull(places.remove(id))));
    }

    boolean matter() {
        return !places.isEmpty() || !untraced.isEmpty();
    }

    Sql keys() {
        return places.isEmpty()
                ? Sql.of(
                        "SELECT {} AS spelled, 0 AS first_place, 0 AS last_place WHERE 1 = 0",
                        dialect.database().types().display(Sql.value(null), null))
                : Agreement.SQL
                        .get("gone-keys")
                        .with("load_id", Sql.number(record.id()))
                        .with("loads", Sql.join(", ", places.keySet(), Sql::number))
                        .with(
                                "places",
                                Sql.join(
                                        ", ",
                                        places.entrySet(),
                                        each -> Sql.of(
                                                "({}, {})", Sql.number(each.getKey()), Sql.number(each.getValue()))));
    }

    /** Where lineage does not tell which keys a delivery had, it may have had any. */
    Sql isOvertaken() {
        return lastWins
                ? Sql.of(
                        "(d._file <= g.last_place OR d._file <= {})",
                        Sql.number(
                                untraced.stream().max(Comparator.naturalOrder()).orElse(0L)))
                : Sql.of(
                        "(d._file > g.first_place OR d._file > {})",
                        Sql.number(
                                untraced.stream().min(Comparator.naturalOrder()).orElse((long) Integer.MAX_VALUE)));
    }
}
