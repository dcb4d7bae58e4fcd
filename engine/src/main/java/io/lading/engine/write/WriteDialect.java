package io.lading.engine.write;

import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.engine.ledger.StagingProfile;
import io.lading.engine.staging.StagingDialect;
import java.util.List;
import java.util.Optional;

/** How a database spells the changes of a table, and their lineage. */
public interface WriteDialect extends StagingDialect {
    /** Statements that every database needs, each in its own spelling. */
    enum Write {
        SURROGATE,
        UNIQUE_KEY,
        ONE_CURRENT_VERSION,
        ADD_COLUMN,
        ALTER_COLUMN,
        /** Drops those that Lading has built, if they keep the key's columns from being altered. */
        DROP_VERSION_INDEXES,
        DROP_UNIQUE_KEY,
        UPDATE,
        UPDATE_WHERE,
        DELETE,
        DELETE_SOME,
        TABLE_ID,
        TABLE_SHAPE,
        HASH,
        /** The name of each that is enabled. */
        TRIGGERS,
        /** A row for each column of each that the table has, or that refers to it. */
        FOREIGN_KEYS,
        /** A row for each key column of each that has no filter and no expression. */
        UNIQUE_INDEXES,
        /** Has a column fill itself with new GUIDs. */
        RANDOM_DEFAULT,
        /** A row if any refers to the table, even one that the login cannot see. */
        IS_REFERRED_TO,
        /** A row for each column that has one. Its definition is NULL if the login may not see it. */
        DEFAULTS,
        /** A column of t, as a table of images takes it. */
        IMAGE_COLUMN,
        /** A query whose values are worked out once, however often they are used. */
        EVALUATED_ONCE
    }

    /**
     * What it takes to give an identity column its values.
     *
     * @param clause follows the INSERT's list of columns
     */
    record IdentityInsert(List<Sql> before, Sql clause, List<Sql> after) {
        public static final IdentityInsert NONE = new IdentityInsert(List.of(), Sql.EMPTY, List.of());
    }

    Sql template(Write which);

    /** Whether an altered column gets this collation if none is named. */
    default boolean isUsualCollation(String collation) {
        return false;
    }

    /** One of the templates that change a target's columns, as this very server takes it. */
    default Sql alteration(Write which) {
        return template(which);
    }

    IdentityInsert identityInsert(Table table, TableColumn column);

    /** Empty where readers see a transaction whole without it. */
    Optional<Sql> lock(Table table);

    /** True if it has a row, which then cannot be truncated away before the commit. */
    Sql holdARow(Table table);

    /** The template that notes the rows of a query of their outcomes. */
    Sql noteRows(Sql outcomes, boolean numberKey);

    /** How it keeps lineage, for people to read. */
    String describeLineage();

    /** The template that notes inserted rows by their ranges, if it {@link #keepsKeyRanges}. */
    Optional<Sql> noteRanges(List<StagingProfile.Range> ranges);

    /** These statements, which note the lineage of so many rows, with any settings that they need around them. */
    List<Sql> tunedForLineage(List<Sql> statements, long rows);
}
