package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.Bounds;
import io.lading.common.source.Position;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads up to the lowest rowversion that an open transaction may hold, so that no late commit is passed over. */
record RowVersion(SourceTable table, TableColumn column, String kind) implements Increment {

    @Override
    public Optional<Bounds> fix(@Nullable Position position, List<String> notes) {
        String to = table.session()
                .first(
                        table.changeStatement("lowest-active-rowversion"),
                        row -> requireNonNull(row.hexOrNull("lowest")))
                .orElseThrow();
        // After a restore of the source, new rows get versions that have been passed already.
        if (position != null && to.compareTo(position.reached()) < 0) {
            throw new LadingException(
                    ErrorCode.POSITION_EXPIRED,
                    "The source's rowversion has gone back, as after a restore. Read it all again with: lading checkpoint reset LOAD --reason TEXT");
        }
        Bounds bounds =
                new Bounds(position == null ? null : position.reached(), true, to, new Position(kind, to, ""), "");
        long rows = table.count(table.relation(), select(bounds).condition());
        return rows == 0 ? Optional.empty() : Optional.of(bounds);
    }

    @Override
    public Selection select(Bounds bounds) {
        Sql below = Sql.of("{} < {}", table.value(column), table.constant(bounds.to(), column));
        String from = bounds.from();
        return Selection.of(
                table.relation(),
                from == null
                        ? below
                        : Sql.of("{} >= {} AND {}", table.value(column), table.constant(from, column), below));
    }

    @Override
    public Position parse(String written, @Nullable Position from) {
        return new Position(kind, Increment.hex(written, 16), "");
    }
}
