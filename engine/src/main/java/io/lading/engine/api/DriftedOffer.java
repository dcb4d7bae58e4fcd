package io.lading.engine.api;

import io.lading.common.definition.Column;
import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.source.Extract;
import io.lading.common.source.Offer;
import io.lading.engine.spi.LoadListener;
import io.lading.engine.write.Drift;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds to an offer what has changed in its source's columns.
 *
 * @param lastLoad the id of the last load that completed
 */
record DriftedOffer(Load load, LoadListener listener, long lastLoad) {
    Offer of(Offer offer, List<Column> columns, @Nullable Drift drift) {
        Extract extract = offer.extract();
        List<String> listedKey = load.listedKey().orElse(null);
        if (drift == null) {
            return offer.with(
                    new Extract(extract.parts(), columns, extract.complete(), extract.bounds(), List.of(), listedKey),
                    "");
        }

        List<String> notes = new ArrayList<>();
        boolean replacesRows = load.target().mode().replaces() != Target.Scope.NOTHING
                && (load.target().key().isEmpty() || load.target().mode().replaces() == Target.Scope.WINDOW);
        for (String column : drift.gone()) {
            String message = "The source no longer has the column " + column + ". It stays in " + drift.target()
                    + (replacesRows
                            ? ", but is NULL in the rows that replace the old ones."
                            : load.target().mode().keepsVersions()
                                    ? ", with the values that it has, and is NULL in new versions."
                                    : ", with the values that it has.");
            listener.columnGone(load.name(), lastLoad, column, message);
            notes.add(message);
        }
        if (!drift.filled().isEmpty() && !extract.parts().isEmpty()) {
            String names = String.join(", ", drift.filled());
            notes.add(
                    load.isRepeatable()
                                    && load.target().mode().replaces() != Target.Scope.WINDOW
                                    && (extract.complete() || !load.source().isReplayable())
                            ? "All rows are read, to fill " + names + "."
                            : "Only the rows that are loaded from now on have " + names + ".");
        }
        return offer.with(
                new Extract(
                        extract.parts(),
                        drift.columns(),
                        extract.complete(),
                        extract.bounds(),
                        drift.filled(),
                        listedKey),
                String.join(" ", notes));
    }
}
