package io.lading.engine.write;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Target;
import java.util.List;
import java.util.Optional;

/** Tells, before a load's first chunk, why it could not be undone. */
public record UndoObstacles(Session session, WriteDialect dialect, TargetWrites writes) {
    /** One row in so many is compared. It is a prime, so that it keeps step with no pattern in the rows. */
    private static final int SAMPLE = 101;

    /** It completes "It cannot be undone, since". */
    public Optional<String> find(Deletes deletes, boolean startsEmpty, long most) {
        SideEffects effects = new SideEffects(session, dialect, writes.table());
        Target target = writes.target();
        boolean removesRows = target.mode().replaces() != Target.Scope.NOTHING
                || (target.deletes() == Target.Deletes.REMOVE && !target.mode().keepsVersions());
        return effects.ofTriggers()
                .or(() -> writes.table().columns().stream()
                        .filter(TableColumn::masked)
                        .findFirst()
                        .map(column -> "its column " + column.name() + " is masked for this login"))
                .or(() -> startsEmpty
                        ? Optional.empty()
                        : effects.ofCascades(removesRows, updates() ? writes.updatable() : List.of())
                                .or(() -> ofSize(deletes, most)));
    }

    private Optional<String> ofSize(Deletes deletes, long most) {
        boolean takesOut = writes.rows().load().takesCompleteExtract();
        long staged = writes.record().counts().staged();
        if ((!takesOut && (staged <= most || !updates()))
                || new TargetIdentity(session, dialect, writes.rows().load()).rowsUpTo(writes.table(), most + 1)
                        <= most) {
            return Optional.empty();
        }
        long deleted = deletes.outgoing()
                .map(condition -> count(writes.targetRows(condition)))
                .orElse(0L);
        // Counting exactly would take as long as the load's own comparison, so it is left out where a sample is far
        // from the limit.
        long changed = deleted
                + (deleted + staged <= most
                                || !updates()
                                || (staged > SAMPLE * 1000L && deleted + 2L * SAMPLE * updated(SAMPLE) < most)
                        ? 0
                        : updated(1));
        return Optional.of(changed)
                .filter(rows -> rows > most)
                .map(rows -> "it updates or deletes " + rows + " rows, and max_rows in its 'undo' is " + most);
    }

    private boolean updates() {
        Target target = writes.target();
        return !target.key().isEmpty()
                && target.mode().replaces() != Target.Scope.WINDOW
                && (target.mode().onChange() != Target.OnChange.NOTHING
                        || !writes.record().extraction().filled().isEmpty());
    }

    private long updated(int oneIn) {
        return count(writes.pairs(
                Sql.of(
                        "SELECT s.* FROM ({}) s WHERE s._row % {} = 0",
                        writes.rows().valid(), Sql.number(oneIn)),
                Sql.of("{} AND {}", writes.managed().isLive(), writes.differs(writes.updatable()))));
    }

    private long count(Sql from) {
        return session.count(dialect.count(from));
    }
}
