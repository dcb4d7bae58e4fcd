package io.lading.worker.staging;

import io.lading.common.database.Sql;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.worker.ledger.LoadJob;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A staged row's key and values as text, for the quality log and for lineage. Sensitive ones are masked. */
public record RowKeys(LoadJob job, IncomingRows rows) {
    /** As the source has it, so a looked-up part stands for what was looked up. */
    public Sql source() {
        return texts(job.load().target().key().stream()
                .flatMap(column -> job.load().lookups().stream()
                        .filter(lookup -> lookup.name().equals(column))
                        .findFirst()
                        .map(lookup -> lookup.match().values().stream())
                        .orElse(Stream.of(column)))
                .toList());
    }

    /** As the target has it; NULL where that is how the source spells it too. */
    public Sql targetUnlessSame() {
        Sql target = joined(
                job.load().target().key(),
                column -> job.load().isMasked(column)
                        ? mask()
                        : job.dialect().types().display(rows.value(column), rows.type(column)));
        return Sql.of("NULLIF({}, {})", target, source());
    }

    /** The key, if it is one of the source's integers and may be shown. */
    public Optional<Sql> number() {
        return numberColumn(job.load()).map(column -> rows.value(column.name()));
    }

    /** NULL where the source wrote {@link #number} plainly. */
    public Sql oddSpellingOfNumber() {
        return Sql.of("s.{}", Staging.KEY_SPELLING);
    }

    public static Optional<Column> numberColumn(Load load) {
        List<String> key = load.target().key();
        return key.size() != 1 || load.isMasked(key.get(0))
                ? Optional.empty()
                : load.column(key.get(0)).filter(column -> column.type().kind() == ColumnType.Kind.INTEGER);
    }

    /** As they arrived, with bars between them. */
    public Sql texts(List<String> columns) {
        return joined(columns, column -> job.load().isMasked(column) ? mask() : rows.text(column));
    }

    public Sql mask() {
        return job.dialect().types().display(Sql.text("'" + Column.MASK + "'"), null);
    }

    public Sql concatenate(String between, List<Sql> texts) {
        String operator = job.dialect().statement("concatenation").render();
        return Sql.join(" " + operator + " '" + between + "' " + operator + " ", texts);
    }

    private Sql joined(List<String> columns, Function<String, Sql> text) {
        if (columns.size() <= 1) {
            return columns.isEmpty()
                    ? job.dialect().types().display(Sql.value(null), null)
                    : text.apply(columns.get(0));
        }
        return concatenate(
                "|",
                columns.stream()
                        .map(column -> Sql.of("COALESCE({}, '')", text.apply(column)))
                        .toList());
    }
}
