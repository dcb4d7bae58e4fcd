package io.lading.common.database.postgresql;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.Capacity;
import io.lading.common.convert.FarTimes;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.database.TypeMapping;
import io.lading.common.database.UntypedText;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lading's types on PostgreSQL. */
final class PostgreSqlTypes implements TypeMapping {
    private static final int FRACTION_DIGITS = 6;
    private static final int LONGEST_VARCHAR = 10_485_760;
    /** A B-tree's entry has 2,704 bytes, of which some go to its header and to the key's other columns. */
    private static final int INDEX_KEY_BYTES = 2600;

    private static final int WIDEST_CHARACTER_BYTES = 4;

    @Override
    public Sql columnType(ColumnType type) {
        return Sql.text(
                switch (type.kind()) {
                    case TEXT -> type.isBounded() ? "varchar(" + type.size() + ")" : "text";
                    case INTEGER ->
                        type.size() <= Short.BYTES ? "smallint" : type.size() == Integer.BYTES ? "integer" : "bigint";
                    case DECIMAL -> type.isBounded() ? "numeric(" + type.size() + "," + type.scale() + ")" : "numeric";
                    case DOUBLE -> "double precision";
                    case BOOLEAN -> "boolean";
                    case DATE -> "date";
                    case TIME -> "time";
                    case TIMESTAMP -> "timestamp";
                    case TIMESTAMPTZ -> "timestamptz";
                    case UUID -> "uuid";
                    case BINARY -> "bytea";
                });
    }

    @Override
    public Sql stagedType(ColumnType type) {
        return columnType(type);
    }

    @Override
    public Sql stagedValue(Sql column, ColumnType type) {
        return column;
    }

    @Override
    public Sql stagedText(Sql column, ColumnType type) {
        return switch (type.kind()) {
            case TIMESTAMP -> display(Sql.of("to_json(ARRAY[{}]) ->> 0", column), null);
            case TIMESTAMPTZ ->
                display(Sql.of("(to_json(ARRAY[{} AT TIME ZONE 'UTC']) ->> 0) || '+00:00'", column), null);
            default -> display(column, type);
        };
    }

    @Override
    public Capacity capacity() {
        return new Capacity(FRACTION_DIGITS, true, false, true);
    }

    @Override
    public Optional<ColumnType> describe(String typeName, int precision, int scale) {
        return Optional.ofNullable(
                switch (typeName) {
                    case "varchar", "bpchar" -> ColumnType.text(precision > LONGEST_VARCHAR ? 0 : precision);
                    case "text", "citext" -> ColumnType.TEXT;
                    case "int2", "smallserial" -> ColumnType.integer(Short.BYTES);
                    case "int4", "serial" -> ColumnType.integer(Integer.BYTES);
                    case "int8", "bigserial" -> ColumnType.BIGINT;
                    case "numeric" ->
                        scale < 0 || scale > precision
                                ? ColumnType.of(Kind.DECIMAL)
                                : new ColumnType(Kind.DECIMAL, precision, scale);
                    case "money" -> new ColumnType(Kind.DECIMAL, 19, 2);
                    case "float4", "float8" -> ColumnType.of(Kind.DOUBLE);
                    case "bool" -> ColumnType.of(Kind.BOOLEAN);
                    case "date" -> ColumnType.of(Kind.DATE);
                    case "time" -> new ColumnType(Kind.TIME, 0, scale);
                    case "timestamp" -> new ColumnType(Kind.TIMESTAMP, 0, scale);
                    case "timestamptz" -> new ColumnType(Kind.TIMESTAMPTZ, 0, scale);
                    case "uuid" -> ColumnType.of(Kind.UUID);
                    case "bytea" -> ColumnType.of(Kind.BINARY);
                    default -> null;
                });
    }

    @Override
    public Sql as(Sql value, TableColumn column) {
        // These compare differently from the type that Lading stages, or are not converted to without a word.
        boolean cast = column.type() == null
                || Set.of("bpchar", "citext", "float4", "money").contains(column.typeName());
        // Without a length, bit means one bit.
        String typeName = column.typeName().equals("bit") ? "varbit" : column.typeName();
        Sql typed = cast ? Sql.of("CAST({} AS {})", value, Sql.text(typeName)) : value;
        return column.collation() == null ? typed : Sql.of("({} COLLATE {})", typed, Sql.text(column.collation()));
    }

    @Override
    public Sql differs(Sql stored, Sql incoming, TableColumn column) {
        return column.isText() || column.type() == null
                ? Sql.of(
                        "CAST({} AS text) COLLATE \"C\" <> CAST({} AS text) COLLATE \"C\"",
                        stored,
                        as(incoming, column))
                : Sql.of("{} <> {}", stored, as(incoming, column));
    }

    @Override
    public Sql tooLong(Sql text, TableColumn column, int length) {
        return Sql.of("char_length({}) > {}", text, Sql.number(length));
    }

    @Override
    public Optional<Sql> altered(Sql value, TableColumn column) {
        ColumnType type = column.type();
        if (column.typeName().equals("float4")) {
            Sql size = Sql.of("abs(CAST({} AS float8))", value);
            return Optional.of(Sql.of(
                    "CASE WHEN {} IN (0, 'Infinity', 'NaN') THEN false WHEN {} NOT BETWEEN 1e-45 AND 3.4028235e38 THEN true"
                            + " ELSE CAST(CAST(CAST({} AS float4) AS text) AS float8) <> {} END",
                    size,
                    size,
                    value,
                    value));
        }
        if (column.typeName().equals("money")) {
            return Optional.of(Sql.of("{} NOT BETWEEN -92233720368547758.08 AND 92233720368547758.07", value));
        }
        if (type != null && type.hasFraction() && type.scale() < FRACTION_DIGITS) {
            return Optional.of(Sql.of(
                    "CAST({} AS {}({})) <> {}", value, Sql.text(column.typeName()), Sql.number(type.scale()), value));
        }
        return Optional.empty();
    }

    @Override
    public Sql display(Sql value, @Nullable ColumnType type) {
        return Sql.of("(CAST({} AS text) COLLATE \"default\")", value);
    }

    @Override
    public ColumnType storable(ColumnType type) {
        return type;
    }

    @Override
    public Sql constant(String text, TableColumn column) {
        ColumnType type = column.type();
        String spelled = type != null && type.isTemporal() ? FarTimes.withEra(FarTimes.inWords(text)) : text;
        return Sql.value(new UntypedText(column.typeName().equals("bytea") ? "\\x" + text : spelled));
    }

    @Override
    public boolean canIndex(List<ColumnType> key) {
        return true;
    }

    @Override
    public Optional<Sql> tooLongToIndex(List<Sql> values, List<ColumnType> key) {
        List<Sql> lengths = new ArrayList<>();
        long most = 0;
        for (int i = 0; i < key.size(); i++) {
            ColumnType type = key.get(i);
            if (type.kind() == Kind.TEXT || type.kind() == Kind.BINARY) {
                lengths.add(Sql.of("octet_length({})", values.get(i)));
                most += type.isBounded() ? (long) WIDEST_CHARACTER_BYTES * type.size() : Integer.MAX_VALUE;
            }
        }
        return most <= INDEX_KEY_BYTES
                ? Optional.empty()
                : Optional.of(Sql.of("{} > {}", Sql.join(" + ", lengths), Sql.number(INDEX_KEY_BYTES)));
    }

    /** The server's hashes pass over a decimal's sign, and fold a bigint's halves together. Widening a column changes no hash. */
    @Override
    public Sql rowHash(Map<TableColumn, Sql> values) {
        return Sql.of("hash_record_extended(ROW({}), 0)", Sql.join(", ", values.entrySet(), each -> {
            ColumnType type = requireNonNullElse(each.getKey().type(), ColumnType.TEXT);
            Sql value = each.getValue();
            return switch (type.kind()) {
                case TEXT -> Sql.of("CAST({} AS text) COLLATE \"C\"", value);
                case INTEGER ->
                    type.size() < Long.BYTES
                            ? Sql.of("CAST({} AS int)", value)
                            : unfolded(Sql.of("CAST({} AS bigint)", value));
                case DECIMAL -> Sql.of("CAST({} AS numeric), CAST({} AS numeric) < 0", value, value);
                default -> Sql.of("CAST({} AS {})", value, columnType(type));
            };
        }));
    }

    /** The same number if it fits an int. Otherwise its upper half is mixed into the lower. */
    private static Sql unfolded(Sql bigint) {
        return Sql.of("{} # (((({} >> 31) + 1) >> 1) * 40503 & 4294967295)", bigint, bigint);
    }
}
