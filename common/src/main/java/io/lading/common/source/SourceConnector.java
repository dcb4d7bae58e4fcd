package io.lading.common.source;

import io.lading.common.convert.Capacity;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kind of source, opened for one load of one run. It never sees the ledger. */
public interface SourceConnector extends AutoCloseable {
    /** The load's columns: those declared, or else the source's own. It fails if the source lacks one. */
    List<Column> describe();

    /** What is there to take now. The engine leaves out the parts that it has a receipt for. */
    Offer offer(ExtractRequest request);

    /** Into this many splits at most, in the order of the rows. Rejects that are carried over go to the first. */
    List<Split> split(Extract extract, int most);

    /** Reads one part of a split: from its start, or after an offset that the same part gave. */
    RowReader open(Extract extract, SourcePart part, Split split, @Nullable Checkpoint after);

    /** Rows that were rejected earlier, as the source has them now. Those that it no longer has are left out. */
    default RowReader reread(Extract extract, RowReader rejected) {
        return rejected;
    }

    /** Whether reading this extract may pass over a row that is there all along, and {@link #lookAgain} can find such a row. */
    default boolean mayMissRows(Extract extract) {
        return false;
    }

    /**
     * Finds the extract's rows that have these keys, as the source has them now.
     *
     * @param keys a query's rows, which have the load's key in these columns
     */
    default void lookAgain(
            Extract extract,
            ResultSet keys,
            List<TableColumn> columns,
            Capacity capacity,
            Consumer<List<SourceRow.Value>> found)
            throws SQLException {
        throw new UnsupportedOperationException();
    }

    /** Whether reading on from an offset would give all the rest of this split, and nothing twice. */
    default boolean canResume(Extract extract, Split split, Checkpoint after) {
        return true;
    }

    /** The extract as its reading has shown it to be, for a source that learns only then how far it reaches, or whether it is complete. */
    default Extract conclude(Extract read) {
        return read;
    }

    /** Whether {@link #open} can read a part that was accepted earlier, wherever it is now. */
    default boolean stillHas(SourcePart accepted) {
        return false;
    }

    /** The parts that it has put away without a receipt, because they had the content of one of these. */
    default List<SourcePart> archivedCopies(List<Receipt> receipts) {
        return List.of();
    }

    /** These parts have been loaded. It may be told so more than once. */
    default void acknowledge(List<SourcePart> parts) {}

    /** What setting the position to one that a person has written would do. For a source that keeps one. */
    default PositionMove previewMove(@Nullable Position from, String written) {
        throw new UnsupportedOperationException();
    }

    /** Tests that it can be read, and says what it found. */
    String probe();

    @Override
    default void close() {}
}
