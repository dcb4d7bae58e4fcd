package io.lading.engine.staging;

import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.definition.ColumnType;
import java.util.Optional;

/** What differs between databases in staging and in checking the rows there. */
public interface StagingDialect {
    /** Statements that every database needs, each in its own spelling. */
    enum Template {
        CREATE_ROWS,
        DROP_INDEX,
        DELETE_SHARD,
        COUNT,
        CONCATENATION,
        CSV_FIELD,
        HAS_MORE_DECIMALS
    }

    /** Its names and types. */
    Dialect database();

    Sql template(Template which);

    /** Counts, as n, the rows of a query that starts with FROM. */
    default Sql count(Sql from) {
        return Sql.of("{} {}", template(Template.COUNT), from);
    }

    /** The template that lets staged rows be read range by range. */
    Sql indexRows(boolean sharded);

    /** Whether that comes before the rows, which then arrive in its order, rather than after them. */
    boolean indexesFirst(boolean sharded);

    /** How staging is filled, for people to read. */
    String describeStaging(boolean sharded);

    /** Tells the optimizer what a table holds, where it does not look by itself. */
    Optional<Sql> analyze(Sql table);

    /** Says whether an empty table has to outlast a crash, where one that need not is cheaper. */
    Optional<Sql> setDurable(Sql table, boolean durable);

    /** A number in the type whose sum is exact, where there is one. */
    default Sql summand(Sql value, ColumnType type) {
        return value;
    }

    /** Whether its lineage can hold a range of ids in one row. */
    boolean keepsKeyRanges();
}
