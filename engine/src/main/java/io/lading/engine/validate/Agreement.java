package io.lading.engine.validate;

import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.engine.staging.ChangingColumns;
import io.lading.engine.staging.Dimension;
import io.lading.engine.staging.IncomingRows;
import io.lading.engine.staging.RowKeys;
import io.lading.engine.write.TargetWindow;
import io.lading.engine.write.TargetWrites;
import io.lading.engine.write.WriteDialect;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** When a row that is read again agrees with the target, although time has passed since it was loaded. The target is t, and the row s. */
public final class Agreement {

    static final SqlFile SQL = SqlFile.of(Agreement.class, "comparison");

    private final WriteDialect dialect;
    private final TargetWrites writes;
    private final IncomingRows rows;
    private final Load load;
    private final Set<String> changing;
    private final List<Window> loadedWindows;

    public Agreement(WriteDialect dialect, TargetWrites writes, List<Window> loadedWindows) {
        this.loadedWindows = loadedWindows;
        this.dialect = dialect;
        this.writes = writes;
        this.rows = writes.rows();
        this.load = rows.load();
        this.changing = new LinkedHashSet<>(ChangingColumns.betweenRuns(load));
        rows.dimensions().stream()
                .filter(dimension -> dimension.lookup().inputs().stream().anyMatch(changing::contains)
                        || (!hasKey() && takesCurrentVersion(dimension)))
                .forEach(dimension -> changing.add(dimension.lookup().name()));
    }

    /** The columns that depend on the run or on the time, and so are not compared. */
    public List<String> passedOver() {
        return List.copyOf(changing);
    }

    /** An append keeps a key's first row, and a table cannot tell what that was. */
    public boolean comparesValues() {
        return !hasKey()
                || load.target().mode().onChange() != Target.OnChange.NOTHING
                || load.source().isReplayable()
                || load.storedPositionColumn().isPresent();
    }

    public List<String> compared() {
        Target target = load.target();
        return (hasKey() ? writes.updatable() : load.storedColumns())
                .stream()
                        .filter(column -> comparesValues() && !changing.contains(column))
                        .filter(column -> target.effective() == null
                                || target.track().isEmpty()
                                || target.track().contains(column))
                        .toList();
    }

    /** True for the row that stands for the incoming one: in a history, the version of its time. */
    Sql isCounterpart() {
        String effective = load.target().effective();
        if (effective == null) {
            return writes.isCounterpart();
        }
        Sql time = rows.value(effective);
        Sql end = writes.stored(Target.VALID_TO);
        return Sql.of("{} <= {} AND ({} IS NULL OR {} < {})", writes.stored(Target.VALID_FROM), time, end, time, end);
    }

    /** A fact keeps the version of its member that was current when it was loaded. */
    Sql differs(String column) {
        Sql differs = writes.differs(List.of(column));
        return rows.dimensions().stream()
                .filter(dimension -> dimension.lookup().name().equals(column) && takesCurrentVersion(dimension))
                .findFirst()
                .map(dimension -> Sql.of("({} AND NOT {})", differs, dimension.hasVersionWith(writes.stored(column))))
                .orElse(differs);
    }

    /** Never NULL. */
    Sql differs() {
        if (compared().isEmpty()) {
            return Sql.text("1 = 0");
        }
        Sql any = Sql.of("({})", Sql.join(" OR ", compared(), this::differs));
        if (load.target().mode().replaces() == Target.Scope.WINDOW) {
            return Sql.of("({} AND NOT {})", any, isOfAnotherWindow());
        }
        return load.target().mode().onChange() == Target.OnChange.NOTHING
                        && !load.source().isReplayable()
                ? Sql.of("({} AND {})", any, hasSameStamp())
                : any;
    }

    /** True for a row whose key another window has taken, and answers for. */
    Sql isOfAnotherWindow() {
        return TargetWindow.rowsOfOthers(writes, loadedWindows);
    }

    Sql hasSameStamp() {
        return load.storedPositionColumn()
                .map(stamp -> Sql.of("NOT {}", writes.differs(List.of(stamp.name()))))
                .orElse(Sql.text("1 = 0"));
    }

    /** The incoming row's key, unmasked, as lineage spells a target's. */
    Sql key() {
        return RowKeys.spell(
                dialect,
                load.target().key().stream()
                        .map(name -> rows.dialect().types().display(rows.value(name), rows.type(name)))
                        .toList());
    }

    /** For a target without a key. */
    Sql withFingerprints(Sql statement) {
        Function<Function<String, Sql>, Sql> hash = value -> {
            Map<TableColumn, Sql> values = new LinkedHashMap<>();
            compared().forEach(name -> values.put(writes.table().requireColumn(name), value.apply(name)));
            return values.isEmpty() ? Sql.number(0) : dialect.database().types().rowHash(values);
        };
        return statement
                .with("incoming", hash.apply(name -> rows.valueIn(writes.table(), name)))
                .with("stored", hash.apply(writes::stored))
                .with("rows", rows.valid())
                .with("target", writes.targetRows(inScope()));
    }

    /** True for a row of the target that this reading speaks of. */
    Sql inScope() {
        return Sql.of(
                "{} AND NOT {} AND {}",
                writes.managed().isLive(),
                writes.managed().isPlaceholder(),
                load.target().mode().replaces() == Target.Scope.WINDOW
                        ? TargetWindow.rows(writes)
                        : TargetWrites.ALWAYS);
    }

    boolean hasKey() {
        return !load.target().key().isEmpty();
    }

    private static boolean takesCurrentVersion(Dimension dimension) {
        return dimension.lookup().asOf() == null
                && dimension.table().column(Target.IS_CURRENT).isPresent();
    }
}
