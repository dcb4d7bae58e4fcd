package io.lading.common.lineage;

import io.lading.common.database.SqlSyntax;
import io.lading.common.definition.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of a database's objects. */
public interface Schema {
    /** A view, a routine or a synonym. Its text is null if it is encrypted, or may not be read. */
    record Module(boolean standsForTable, @Nullable String text) {}

    /** A table that the server itself says a routine uses. */
    record Reference(TableName table, boolean written) {}

    SqlSyntax syntax();

    /** Empty for a table, and for what does not exist. */
    Optional<Module> module(TableName name);

    /** In lower case and in order; none if the table is unknown. */
    List<String> columns(TableName table);

    boolean isIdentity(TableName table, String column);

    boolean isOwnDatabase(String name);

    /** Whether SELECT INTO, within a routine or a block, fills variables rather than making a table. */
    boolean selectsIntoVariables();

    /** Empty if the server cannot say. */
    Optional<List<Reference>> references(TableName routine);
}
