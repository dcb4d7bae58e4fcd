package io.lading.engine.validate;

import io.lading.common.database.Batch;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.LoadLedger;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.RowStatus;
import io.lading.engine.spi.StepContext;
import io.lading.engine.staging.IncomingRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what has become of each file's rows, and of the totals of its numeric columns. Each figure is summed by itself. */
record DeliveryTotals(StepContext step, IncomingRows rows, LoadRecord record) {
    /** Keeps a statement within every database's limit on parameters. */
    private static final int ROWS_PER_STATEMENT = 300;
    /** A sum of values that have more could outgrow the widest decimal. */
    private static final int MOST_EXACT_DIGITS = 28;

    private record Group(long file, @Nullable Long verdict, boolean isMarked, List<@Nullable String> sums) {}

    void note() {
        List<SourcePart> parts = new LoadLedger(step.session()).parts(record);
        if (parts.stream().allMatch(part -> part.sha256().isEmpty())) {
            return;
        }
        List<Column> columns = rows.load().columns().stream()
                .filter(column -> column.type().isNumeric())
                .toList();
        Map<Long, List<Group>> groups;
        try {
            groups = groups(columns);
        } catch (DatabaseException e) {
            if (e.code() != ErrorCode.DB_REFUSED) {
                throw e;
            }
            // Floats near the end of their range have no sum, and that must not stop their load.
            columns = columns.stream().filter(DeliveryTotals::isExact).toList();
            groups = groups(columns);
        }
        if (!record.profile().faultless()) {
            addUnfit(columns, groups);
        }
        List<Sql> values = new ArrayList<>();
        for (long file = 1; file <= parts.size(); file++) {
            SourcePart part = parts.get((int) file - 1);
            // What a file had before it grew is an earlier delivery's.
            List<Group> own = groups.getOrDefault(file, List.of()).stream()
                    .filter(group -> !group.isMarked() || part.loadedBytes() == 0)
                    .toList();
            for (int place = 0; place <= columns.size() && !part.isCarried(); place++) {
                values.add(line(file, place, place == 0 ? null : columns.get(place - 1), own));
            }
        }
        step.fences().commit(new Batch().add(Sql.of("DELETE FROM {etl}.lading_total WHERE load_id = {}", record.id())));
        Slices.of(values, ROWS_PER_STATEMENT).forEach(some -> step.fences()
                .commit(new Batch()
                        .add(Sql.of(
                                "INSERT INTO {etl}.lading_total (load_id, file_number, place, column_name, delivered, loaded, rejected, superseded) VALUES {}",
                                Sql.join(", ", some)))));
    }

    private void addUnfit(List<Column> columns, Map<Long, List<Group>> groups) {
        for (Column column : columns) {
            new UnfitNumbers(step.session(), rows).sums(column).forEach((file, sum) -> {
                List<@Nullable String> sums = new ArrayList<>(Collections.nCopies(columns.size() + 1, null));
                sums.set(columns.indexOf(column) + 1, sum.toPlainString());
                groups.computeIfAbsent(file, none -> new ArrayList<>())
                        .add(new Group(file, RowStatus.REJECTED.code(), false, sums));
            });
        }
    }

    private Sql line(long file, int place, @Nullable Column column, List<Group> groups) {
        Function<Predicate<Group>, String> total = wanted -> column != null && column.sensitive()
                ? Column.MASK
                : sum(groups.stream()
                        .filter(wanted)
                        .flatMap(group -> Stream.ofNullable(group.sums().get(place)))
                        .toList());
        Function<RowStatus, Predicate<Group>> has = status -> group -> Objects.equals(group.verdict(), status.code());
        return Sql.of(
                "({}, {}, {}, {}, {}, {}, {}, {})",
                Sql.number(record.id()),
                Sql.number(file),
                Sql.number(place),
                column == null ? null : column.name(),
                total.apply(any -> true),
                total.apply(has.apply(RowStatus.REJECTED)
                        .or(has.apply(RowStatus.SUPERSEDED))
                        .negate()),
                total.apply(has.apply(RowStatus.REJECTED)),
                total.apply(has.apply(RowStatus.SUPERSEDED)));
    }

    private static String sum(List<String> sums) {
        return sums.stream().noneMatch(text -> text.matches("NaN|-?Infinity"))
                ? sums.stream()
                        .map(BigDecimal::new)
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .toPlainString()
                : "NaN";
    }

    private Map<Long, List<Group>> groups(List<Column> columns) {
        List<Sql> sums = new ArrayList<>(List.of(Sql.text("SUM(CAST(1 AS bigint))")));
        columns.forEach(column -> sums.add(
                Sql.of("SUM({})", rows.staging().dialect().summand(rows.value(column.name()), column.type()))));
        Sql query = Sql.of(
                "SELECT s._file, k.verdict, s._mark, {} FROM ({}) s LEFT JOIN {} k ON k._row = s._row GROUP BY s._file, k.verdict, s._mark",
                Sql.join(
                        ", ",
                        IntStream.range(0, sums.size())
                                .mapToObj(i -> Sql.of("{} AS sum_{}", sums.get(i), Sql.number(i)))
                                .toList()),
                rows.staging().typedRows(),
                rows.staging().skipTable());
        return step
                .session()
                .query(query, row -> {
                    List<@Nullable String> found = new ArrayList<>();
                    for (int i = 0; i < sums.size(); i++) {
                        found.add(row.textOrNull("sum_" + i));
                    }
                    return new Group(
                            row.count("_file"), row.countOrNull("verdict"), row.countOrNull("_mark") != null, found);
                })
                .stream()
                .collect(Collectors.groupingBy(Group::file));
    }

    private static boolean isExact(Column column) {
        ColumnType type = column.type();
        return type.kind() == ColumnType.Kind.INTEGER
                || (type.kind() == ColumnType.Kind.DECIMAL && type.isBounded() && type.size() <= MOST_EXACT_DIGITS);
    }
}
