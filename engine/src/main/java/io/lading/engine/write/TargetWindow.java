package io.lading.engine.write;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.database.WindowBounds;

/** The run's window, in a window load's target. */
public final class TargetWindow {
    private TargetWindow() {}

    static Sql rows(TargetWrites writes) {
        return bounds(writes).contain(writes.managed().stored(column(writes)));
    }

    public static Sql laterRows(TargetWrites writes) {
        return Sql.of(
                "{} >= {}",
                writes.managed().stored(column(writes)),
                bounds(writes).end());
    }

    static WindowBounds bounds(TargetWrites writes) {
        return writes.rows().window(column(writes).name(), column(writes).type());
    }

    static TableColumn column(TargetWrites writes) {
        return writes.table().requireColumn(requireNonNull(writes.target().windowColumn()));
    }
}
