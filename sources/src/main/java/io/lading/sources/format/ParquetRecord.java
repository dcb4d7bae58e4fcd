package io.lading.sources.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import io.lading.common.definition.ColumnType;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourceRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.Type;

/** Takes the values of one record as the library assembles it, and makes a row of them in the order of the load's columns. */
final class ParquetRecord extends GroupConverter implements ParquetNesting.RowWatch {
    private final List<Converter> converters = new ArrayList<>();
    private final List<Type> fields;
    private final List<Optional<Place>> places;
    private final SourceRow.Value[] plain;
    private final JsonNode[] nested;
    private final JsonRows paths = new JsonRows(List.of());
    private long chars;
    private boolean isUnreadable;

    /**
     * Where a column's values are.
     *
     * @param within a path in a nested field; empty for all of it
     */
    record Place(int field, String within, ColumnType declared) {}

    /** @param places one for each column, empty if the file lacks it */
    ParquetRecord(List<Type> fields, List<Optional<Place>> places) {
        this.fields = fields;
        this.places = places;
        this.plain = new SourceRow.Value[fields.size()];
        this.nested = new JsonNode[fields.size()];
        IntStream.range(0, fields.size())
                .forEach(field -> converters.add(isNested(fields.get(field)) ? ofNested(field) : ofPlain(field)));
    }

    static boolean isNested(Type field) {
        return !field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED);
    }

    SourceRow row(long number) {
        List<SourceRow.Value> values = new ArrayList<>(places.size());
        for (Optional<Place> place : places) {
            values.add(place.isEmpty() ? SourceRow.Value.NULL : valueAt(place.get()));
        }
        return isUnreadable
                ? SourceRow.malformed(
                        number,
                        "A text is not UTF-8. The other values are: "
                                + values.stream().map(SourceRow.Value::text).collect(joining(",")))
                : SourceRow.of(number, values);
    }

    @Override
    public Converter getConverter(int field) {
        return converters.get(field);
    }

    @Override
    public void start() {
        chars = 0;
        isUnreadable = false;
        Arrays.fill(plain, SourceRow.Value.NULL);
        for (int field = 0; field < nested.length; field++) {
            nested[field] = fields.get(field).isRepetition(Type.Repetition.REPEATED)
                    ? JsonNodeFactory.instance.arrayNode()
                    : NullNode.instance;
        }
    }

    @Override
    public void end() {}

    @Override
    public void grow(int more) {
        chars += more;
        if (chars > FileContent.LONGEST_ROW_CHARS) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    "the row is over the limit of " + FileContent.LONGEST_ROW_CHARS + " characters");
        }
    }

    @Override
    public void markUnreadable() {
        isUnreadable = true;
    }

    private SourceRow.Value valueAt(Place place) {
        JsonNode json = nested[place.field()];
        return json.isNull()
                ? plain[place.field()]
                : JsonRows.value(place.within().isEmpty() ? json : paths.find(json, place.within(), new HashSet<>()));
    }

    private Converter ofNested(int field) {
        return ParquetNesting.of(
                fields.get(field),
                this,
                value -> nested[field] = fields.get(field).isRepetition(Type.Repetition.REPEATED)
                        ? ((ArrayNode) nested[field]).add(value)
                        : value);
    }

    private Converter ofPlain(int field) {
        ColumnType declared = places.stream()
                .flatMap(Optional::stream)
                .filter(place -> place.field() == field)
                .findFirst()
                .map(Place::declared)
                .orElse(null);
        return new ParquetValues(fields.get(field).asPrimitiveType(), declared, new ParquetValues.Taker() {
            @Override
            public void take(SourceRow.Value value) {
                grow(value.text().length());
                plain[field] = value;
            }

            @Override
            public void takeUnreadable() {
                markUnreadable();
            }
        });
    }
}
