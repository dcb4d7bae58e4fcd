package io.lading.engine.ledger;

import io.lading.common.database.Table;
import io.lading.common.definition.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was when a load's images were kept. The ledger has it as JSON, under these names.
 *
 * @param images the table in staging that has them; empty for a load without a target
 * @param kept the columns that an image has
 * @param loaded those whose values the load knows before it writes a row
 * @param filled those, and the columns that the clock or chance fills
 * @param rowId the column by which the table numbers its rows, if it does
 * @param versions whether a key has several rows, of which one is current
 * @param overwrites whether a row stays the same row when its key is loaded again
 * @param traced whether lineage spells its keys as the table does
 * @param masked the columns that may not be shown
 * @param chunkRows how many rows an undo may change in one transaction
 */
public record UndoLayout(
        String schema,
        String table,
        String images,
        List<String> key,
        List<String> kept,
        List<String> loaded,
        List<String> filled,
        @Nullable String rowId,
        boolean versions,
        boolean overwrites,
        boolean traced,
        List<String> masked,
        long chunkRows) {

    public static final UndoLayout NONE = new UndoLayout(
            "", "", "", List.of(), List.of(), List.of(), List.of(), null, false, false, false, List.of(), 0);

    public TableName name() {
        return new TableName(schema, table);
    }

    /** Whether the table still has all the columns of its images. */
    public boolean fits(Table now) {
        return kept.stream().allMatch(name -> now.column(name).isPresent());
    }

    /** The columns whose hash tells whether a row is as the load left it. Without a key, a new row cannot be read back. */
    public List<String> watched() {
        return key.isEmpty() ? loaded : kept;
    }
}
