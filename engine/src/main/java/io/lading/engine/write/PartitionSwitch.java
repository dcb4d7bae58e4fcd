package io.lading.engine.write;

import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import java.util.List;

/**
 * How to replace a range of a table by switching partitions.
 *
 * @param prepare makes the empty twin, which then takes the new rows
 * @param hint for the insert into the twin
 * @param empty empties the range
 * @param swap puts the twin's partitions in place, and drops it
 */
public record PartitionSwitch(List<Sql> prepare, String hint, Sql empty, List<Sql> swap) {

    /** The values from one up to, and without, another. */
    public record Range(TableColumn column, Sql from, Sql to) {}
}
