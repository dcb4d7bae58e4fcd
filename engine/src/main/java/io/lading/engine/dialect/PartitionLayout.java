package io.lading.engine.dialect;

import static java.util.Objects.requireNonNull;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.engine.write.PartitionSwitch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A partitioned table's indexes, which a twin needs to the letter for its partitions to be switched in. */
record PartitionLayout(Sql scheme, Sql column, int first, int last, List<Index> indexes) {
    private static final int HEAP = 0;
    private static final int CLUSTERED = 1;
    private static final int COLUMNSTORE = 5;

    /** @param constraint PRIMARY KEY or UNIQUE, if it is one */
    record Index(
            int type,
            boolean unique,
            @Nullable String constraint,
            List<Sql> key,
            List<Sql> included,
            @Nullable String filter,
            String compression) {}

    private record IndexColumn(Sql name, boolean descending, boolean included) {}

    /** Empty unless the range is whole partitions of a table that a twin can stand in for. */
    static Optional<PartitionLayout> read(
            Session session, Function<String, Sql> statement, PartitionSwitch.Range range) {
        Dialect dialect = session.dialect();

        if (session.count(statement.apply("is-partitioned")) == 0) {
            return Optional.empty();
        }
        Sql bounds = statement
                .apply("switch-range")
                .with(
                        "type",
                        dialect.types().columnType(requireNonNull(range.column().type())))
                .with("from", range.from())
                .with("to", range.to())
                .with("column", range.column().name());
        return session.first(
                        bounds,
                        row -> new PartitionLayout(
                                dialect.quote(row.text("scheme")),
                                dialect.quote(range.column().name()),
                                row.integer("first_partition"),
                                row.integer("last_partition"),
                                List.of()))
                .flatMap(found -> found.withIndexes(session, statement));
    }

    PartitionSwitch switchFor(Sql target, Sql twin) {
        List<Sql> prepare = new ArrayList<>(List.of(
                Sql.of("DROP TABLE IF EXISTS {}", twin), Sql.of("SELECT TOP (0) * INTO {} FROM {}", twin, target)));
        IntStream.range(0, indexes.size())
                .forEach(i -> prepare.addAll(create(indexes.get(i), Sql.text("lading_" + i), twin)));
        List<Sql> swap = new ArrayList<>();
        IntStream.rangeClosed(first, last)
                .mapToObj(Sql::number)
                .forEach(partition -> swap.add(Sql.of(
                        "ALTER TABLE {} SWITCH PARTITION {} TO {} PARTITION {}", twin, partition, target, partition)));
        swap.add(Sql.of("DROP TABLE {}", twin));
        return new PartitionSwitch(
                prepare,
                TargetStorage.TABLE_LOCK,
                Sql.of("TRUNCATE TABLE {} WITH (PARTITIONS ({} TO {}))", target, Sql.number(first), Sql.number(last)),
                swap);
    }

    private Optional<PartitionLayout> withIndexes(Session session, Function<String, Sql> statement) {
        record Found(int id, Index index, boolean oneCompression) {}
        List<Found> found = session.query(
                statement.apply("switch-indexes").with("first", first).with("last", last),
                row -> new Found(
                        row.integer("index_id"),
                        new Index(
                                row.integer("index_type"),
                                row.flag("is_unique"),
                                row.flag("is_primary_key")
                                        ? "PRIMARY KEY"
                                        : row.flag("is_unique_constraint") ? "UNIQUE" : null,
                                List.of(),
                                List.of(),
                                row.textOrNull("filter_definition"),
                                row.text("most_compression")),
                        row.text("least_compression").equals(row.text("most_compression"))));
        if (!found.stream().allMatch(Found::oneCompression)) {
            return Optional.empty();
        }
        return Optional.of(new PartitionLayout(
                scheme,
                column,
                first,
                last,
                found.stream()
                        .map(each -> {
                            List<IndexColumn> columns = session.query(
                                    statement.apply("switch-index-columns").with("index_id", each.id()),
                                    row -> new IndexColumn(
                                            session.dialect().quote(row.text("name")),
                                            row.flag("is_descending_key"),
                                            row.flag("is_included_column")));
                            Index index = each.index();
                            return new Index(
                                    index.type(),
                                    index.unique(),
                                    index.constraint(),
                                    columns.stream()
                                            .filter(part -> !part.included())
                                            .map(part -> Sql.of(part.descending() ? "{} DESC" : "{}", part.name()))
                                            .toList(),
                                    columns.stream()
                                            .filter(IndexColumn::included)
                                            .map(IndexColumn::name)
                                            .toList(),
                                    index.filter(),
                                    index.compression());
                        })
                        .toList()));
    }

    private List<Sql> create(Index index, Sql name, Sql twin) {
        Sql place = Sql.of("ON {} ({})", scheme, column);
        Sql compression = Sql.text("DATA_COMPRESSION = " + index.compression());
        // Only a clustered B-tree moves a table onto a partition scheme.
        Sql move = Sql.of("CREATE CLUSTERED INDEX {} ON {} ({}) {}", name, twin, column, place);
        if (index.type() == HEAP) {
            return List.of(
                    move,
                    Sql.of("DROP INDEX {} ON {}", name, twin),
                    Sql.of("ALTER TABLE {} REBUILD PARTITION = ALL WITH ({})", twin, compression));
        }
        if (index.type() == COLUMNSTORE) {
            return List.of(
                    move,
                    Sql.of(
                            "CREATE CLUSTERED COLUMNSTORE INDEX {} ON {} WITH (DROP_EXISTING = ON, {}) {}",
                            name,
                            twin,
                            compression,
                            place));
        }
        String kind = index.type() == CLUSTERED ? "CLUSTERED" : "NONCLUSTERED";
        Sql key = Sql.join(", ", index.key());
        if (index.constraint() != null) {
            return List.of(Sql.of(
                    "ALTER TABLE {} ADD {} ({}) WITH ({}) {}",
                    twin,
                    Sql.text(index.constraint() + " " + kind),
                    key,
                    compression,
                    place));
        }
        return List.of(Sql.of(
                "CREATE {} INDEX {} ON {} ({}){}{} WITH ({}) {}",
                Sql.text(index.unique() ? "UNIQUE " + kind : kind),
                name,
                twin,
                key,
                index.included().isEmpty() ? Sql.EMPTY : Sql.of(" INCLUDE ({})", Sql.join(", ", index.included())),
                Sql.text(index.filter() == null ? "" : " WHERE " + index.filter()),
                compression,
                place));
    }
}
