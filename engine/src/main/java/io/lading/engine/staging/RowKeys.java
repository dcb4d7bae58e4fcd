package io.lading.engine.staging;

import io.lading.common.database.Dialect;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.definition.Column;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A staged row's key and values as text, for the quality log and for lineage. Sensitive ones are masked. */
public record RowKeys(IncomingRows rows) {
    /** As the source has it, so a looked-up part stands for what was looked up. */
    public Sql source() {
        return texts(rows.load().target().key().stream()
                .flatMap(column -> rows.load().lookups().stream()
                        .filter(lookup -> lookup.name().equals(column))
                        .findFirst()
                        .map(lookup -> lookup.match().values().stream())
                        .orElse(Stream.of(column)))
                .toList());
    }

    /** As the target has it; NULL where that is how the source spells it too. */
    public Sql targetUnlessSame() {
        Sql target = joined(
                rows.load().target().key(),
                column -> rows.load().isMasked(column)
                        ? mask()
                        : rows.dialect().types().display(rows.value(column), rows.type(column)));
        return Sql.of("NULLIF({}, {})", target, source());
    }

    /** The key, if it is one of the source's integers and may be shown. */
    public Optional<Sql> number() {
        return rows.staging().numberKey().map(column -> rows.value(column.name()));
    }

    /** NULL where the source wrote {@link #number} plainly. */
    public Sql oddSpellingOfNumber() {
        return Sql.of("s.{}", StagingTables.KEY_SPELLING);
    }

    /** As they arrived, with bars between them. */
    public Sql texts(List<String> columns) {
        return joined(columns, column -> rows.load().isMasked(column) ? mask() : rows.text(column));
    }

    public Sql mask() {
        return rows.dialect().types().display(Sql.text("'" + Column.MASK + "'"), null);
    }

    public Sql concatenate(String between, List<Sql> texts) {
        return concatenate(rows.staging().dialect(), between, texts);
    }

    /** These columns of a table's row, as lineage spells a key. */
    public static Sql stored(StagingDialect dialect, Table table, String alias, Collection<String> columns) {
        Dialect database = dialect.database();
        return spell(
                dialect,
                columns.stream()
                        .map(table::requireColumn)
                        .map(column -> database.types()
                                .display(
                                        Sql.of("{}.{}", Sql.text(alias), database.quote(column.name())), column.type()))
                        .toList());
    }

    /** The parts of a key, none of which is NULL, as lineage puts them together. */
    public static Sql spell(StagingDialect dialect, List<Sql> texts) {
        return concatenate(dialect, "|", texts);
    }

    private static Sql concatenate(StagingDialect dialect, String between, List<Sql> texts) {
        String operator =
                dialect.template(StagingDialect.Template.CONCATENATION).render();
        return Sql.join(" " + operator + " '" + between + "' " + operator + " ", texts);
    }

    private Sql joined(List<String> columns, Function<String, Sql> text) {
        if (columns.size() <= 1) {
            return columns.isEmpty()
                    ? rows.dialect().types().display(Sql.value(null), null)
                    : text.apply(columns.get(0));
        }
        return concatenate(
                "|",
                columns.stream()
                        .map(column -> Sql.of("COALESCE({}, '')", text.apply(column)))
                        .toList());
    }
}
