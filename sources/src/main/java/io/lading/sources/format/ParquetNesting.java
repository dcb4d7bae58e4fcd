package io.lading.sources.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lading.common.definition.ColumnType;
import io.lading.common.source.SourceRow;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Puts a list, a map or a struct together as JSON, by the format's rules and those that it keeps for older writers. */
final class ParquetNesting extends GroupConverter {
    private final GroupType group;
    private final Consumer<JsonNode> taker;
    private final List<Converter> children = new ArrayList<>();
    private ObjectNode fields = JsonNodeFactory.instance.objectNode();

    /** What all columns of a row share. */
    interface RowWatch {
        /** Fails once the row is too long. */
        void grow(int chars);

        void markUnreadable();
    }

    private ParquetNesting(GroupType group, RowWatch row, Consumer<JsonNode> taker) {
        this.group = group;
        this.taker = taker;
        for (Type field : group.getFields()) {
            children.add(of(field, row, value -> {
                if (field.isRepetition(Type.Repetition.REPEATED)) {
                    ((ArrayNode) fields.get(field.getName())).add(value);
                } else {
                    fields.set(field.getName(), value);
                }
            }));
        }
    }

    /** The taker gets each occurrence of the field. */
    static Converter of(Type field, RowWatch row, Consumer<JsonNode> taker) {
        if (!field.isPrimitive()) {
            return new ParquetNesting(field.asGroupType(), row, value -> {
                row.grow(2 * field.asGroupType().getFieldCount()
                        + field.getName().length());
                taker.accept(value);
            });
        }
        ColumnType type = ParquetValues.typeOf(field.asPrimitiveType());
        return new ParquetValues(field.asPrimitiveType(), null, new ParquetValues.Taker() {
            @Override
            public void take(SourceRow.Value value) {
                String text = value.text();
                row.grow(text.length() + 3);
                taker.accept(
                        type.kind() == ColumnType.Kind.BOOLEAN
                                ? JsonNodeFactory.instance.booleanNode(Boolean.parseBoolean(text))
                                : type.isNumeric() && Character.isDigit(text.charAt(text.length() - 1))
                                        ? DecimalNode.valueOf(new BigDecimal(text))
                                        : TextNode.valueOf(text));
            }

            @Override
            public void takeUnreadable() {
                row.markUnreadable();
            }
        });
    }

    @Override
    public Converter getConverter(int field) {
        return children.get(field);
    }

    @Override
    public void start() {
        fields = JsonNodeFactory.instance.objectNode();
        group.getFields()
                .forEach(field -> fields.set(
                        field.getName(),
                        field.isRepetition(Type.Repetition.REPEATED) ? fields.arrayNode() : fields.nullNode()));
    }

    @Override
    public void end() {
        LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
        Type repeated = group.getFieldCount() == 1 && group.getType(0).isRepetition(Type.Repetition.REPEATED)
                ? group.getType(0)
                : null;
        if (repeated != null && meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
            taker.accept(list(repeated, fields.path(repeated.getName())));
        } else if (repeated != null
                && !repeated.isPrimitive()
                && (meaning instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                        || meaning instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation)) {
            taker.accept(map(fields.path(repeated.getName())));
        } else {
            taker.accept(fields);
        }
    }

    /** Usually each element is wrapped in a group of one field. */
    private JsonNode list(Type repeated, JsonNode occurrences) {
        boolean isBare = repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(group.getName() + "_tuple");
        return isBare
                ? occurrences
                : fields.arrayNode()
                        .addAll(occurrences
                                .valueStream()
                                .map(wrapped -> wrapped.elements().next())
                                .toList());
    }

    private JsonNode map(JsonNode pairs) {
        ObjectNode map = fields.objectNode();
        for (JsonNode pair : pairs) {
            Iterator<JsonNode> parts = pair.elements();
            JsonNode key = parts.next();
            map.set(key.isTextual() ? key.asText() : key.toString(), parts.hasNext() ? parts.next() : map.nullNode());
        }
        return map;
    }
}
