package io.lading.sources.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.definition.Column;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceRow;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, known by their numbers. Only the load's columns are read. */
final class ParquetRows implements RowReader {
    private final ParquetFile file;
    private final List<Type> wanted = new ArrayList<>();
    private final ParquetRecord record;
    private final Iterator<RowGroup> groups;
    private final ParquetCodecs codecs = new ParquetCodecs();
    private @Nullable RecordReader<ParquetRecord> group;
    private long leftInGroup;
    private long number;

    /** @param areOwn true if a column that the file lacks is NULL */
    ParquetRows(ParquetFile file, List<Column> columns, boolean areOwn) {
        this.file = file;
        this.groups = file.rowGroups().iterator();
        try {
            List<Optional<Type>> fields =
                    columns.stream().map(column -> fieldOf(column, areOwn)).toList();
            file.schema().getFields().stream()
                    .filter(field -> fields.contains(Optional.of(field)))
                    .forEach(wanted::add);
            if (wanted.isEmpty()) {
                throw file.refusal("has none of the load's columns.");
            }
            this.record = new ParquetRecord(
                    wanted,
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> fields.get(i)
                                    .map(field -> new ParquetRecord.Place(
                                            wanted.indexOf(field),
                                            requireNonNullElse(within(field, columns.get(i)), ""),
                                            columns.get(i).type())))
                            .toList());
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public @Nullable SourceRow next() {
        try {
            while (leftInGroup <= 0) {
                if (!groups.hasNext()) {
                    return null;
                }
                open(groups.next());
            }
            leftInGroup--;
            return requireNonNull(group).read().row(++number);
        } catch (RuntimeException e) {
            LadingException known = file.damaged(e);
            throw known.getMessage().startsWith(file.name()) ? known : known.in(file.name() + ", row " + (number + 1));
        }
    }

    @Override
    public List<String> notes() {
        return TabularFile.undeclaredNote(undeclared());
    }

    @Override
    public List<String> undeclared() {
        return file.schema().getFields().stream()
                .filter(field -> !wanted.contains(field))
                .map(Type::getName)
                .toList();
    }

    @Override
    public void close() {
        file.close();
    }

    private void open(RowGroup next) {
        leftInGroup = next.getNum_rows();
        group = leftInGroup <= 0
                ? null
                : new ColumnIOFactory(file.writer())
                        .getColumnIO(new MessageType(file.schema().getName(), wanted), file.schema())
                        .getRecordReader(new ParquetPages(file, next, codecs), new RecordMaterializer<>() {
                            @Override
                            public ParquetRecord getCurrentRecord() {
                                return record;
                            }

                            @Override
                            public GroupConverter getRootConverter() {
                                return record;
                            }
                        });
    }

    /** By its position, by its exact name, as a header would match, or by a path into a nested field. */
    private Optional<Type> fieldOf(Column column, boolean mayLack) {
        List<Type> fields = file.schema().getFields();
        List<Type> found = column.position() > 0
                ? fields.stream().skip(column.position() - 1L).limit(1).toList()
                : Stream.<Predicate<Type>>of(
                                field -> field.getName().equals(column.header()),
                                field -> mayLack
                                        ? field.getName().equalsIgnoreCase(column.header())
                                        : "".equals(within(field, column)),
                                field -> !mayLack && !field.isPrimitive() && within(field, column) != null)
                        .map(test -> fields.stream().filter(test).toList())
                        .filter(some -> !some.isEmpty())
                        .findFirst()
                        .orElse(List.of());
        if (found.size() > 1 || (found.isEmpty() && !mayLack)) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    file.name() + (found.isEmpty() ? " has no column '" : " has more than one column like '")
                            + column.header() + "'. It has: "
                            + fields.stream().limit(50).map(Type::getName).collect(joining(", ")));
        }
        return found.stream().findFirst();
    }

    private static @Nullable String within(Type field, Column column) {
        return JsonRows.after(Column.normalize(field.getName()), Column.normalize(column.header()));
    }
}
