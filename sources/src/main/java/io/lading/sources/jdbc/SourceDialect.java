package io.lading.sources.jdbc;

import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.TableColumn;
import java.util.Optional;

/** What differs between the databases that loads read from. */
public interface SourceDialect {
    /** Counts rows past two billion too, as a column n. */
    Sql count();

    /** In a type that the driver hands over unaltered. What Lading has no type for is text. */
    Sql exported(Sql value, TableColumn column);

    /** Its statements for rowversion, Change Tracking and CDC, if it has those. */
    Optional<SqlFile> changeFeeds();
}
