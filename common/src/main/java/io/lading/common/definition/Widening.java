package io.lading.common.definition;

import io.lading.common.definition.ColumnType.Kind;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** The narrowest type that holds the values of two. */
public final class Widening {
    private Widening() {}

    /** Empty if there is none, because they are of different kinds. */
    public static Optional<ColumnType> of(ColumnType stored, ColumnType incoming) {
        Set<Kind> kinds = EnumSet.of(stored.kind(), incoming.kind());
        boolean bounded = stored.isBounded() && incoming.isBounded();
        int scale = Math.max(stored.scale(), incoming.scale());
        if (kinds.contains(Kind.DECIMAL)
                && EnumSet.of(Kind.DECIMAL, Kind.INTEGER).containsAll(kinds)) {
            return Optional.of(
                    bounded
                            ? new ColumnType(
                                    Kind.DECIMAL, Math.max(stored.wholeDigits(), incoming.wholeDigits()) + scale, scale)
                            : ColumnType.of(Kind.DECIMAL));
        }
        if (kinds.equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP))) {
            return Optional.of(new ColumnType(Kind.TIMESTAMP, 0, scale));
        }
        return kinds.size() > 1
                ? Optional.empty()
                : Optional.of(
                        new ColumnType(stored.kind(), bounded ? Math.max(stored.size(), incoming.size()) : 0, scale));
    }
}
