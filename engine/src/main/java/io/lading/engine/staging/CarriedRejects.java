package io.lading.engine.staging;

import de.siegmar.fastcsv.reader.CsvReader;
import io.lading.common.convert.Spelling;
import io.lading.common.database.Cursor;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourcePart;
import io.lading.common.source.SourceRow;
import io.lading.engine.ledger.Extraction;
import io.lading.engine.ledger.LoadLedger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of an earlier load's part that missed a lookup, read back from the ledger. */
final class CarriedRejects implements RowReader {
    private final Session session;
    private final Cursor cursor;
    private final List<Integer> places;

    CarriedRejects(Staging staging, SourcePart part) {
        Extraction then =
                new LoadLedger(staging.session()).read(part.fromLoad()).extraction();
        this.places = staging.load().columns().stream()
                .map(column -> then.placeOf(column.name()))
                .toList();
        this.session = staging.session().companion(staging.session().database());
        try {
            this.cursor = session.open(Sql.of(
                    "SELECT source_line, raw_row, spellings FROM {etl}.lading_reject"
                            + " WHERE load_id = {} AND file_number = {} AND retry = 1 ORDER BY staged_row",
                    part.fromLoad(),
                    part.fromPart()));
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public @Nullable SourceRow next() {
        return cursor.next(row -> {
            long line = row.getLong(1);
            List<String> texts = CsvReader.builder()
                    .skipEmptyLines(false)
                    .ofSingleCsvRecord(row.getString(2) + "\n")
                    .getFields();
            String spellings = row.getString(3);
            return SourceRow.of(
                    line,
                    places.stream()
                            .map(place -> place < 0
                                    ? SourceRow.Value.NULL
                                    : new SourceRow.Value(texts.get(place), Spelling.in(spellings, place)))
                            .toList());
        });
    }

    @Override
    public void close() {
        session.close();
    }
}
