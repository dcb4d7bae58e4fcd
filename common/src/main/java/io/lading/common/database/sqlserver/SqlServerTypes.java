package io.lading.common.database.sqlserver;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.lading.common.convert.Capacity;
import io.lading.common.database.Slices;
import io.lading.common.database.Sql;
import io.lading.common.database.TableColumn;
import io.lading.common.database.TypeMapping;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.ColumnType.Kind;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lading's types on SQL Server. */
final class SqlServerTypes implements TypeMapping {
    private static final int VALUES_PER_HASH = 90;
    /** Holds a GUID, or a time with its offset. */
    static final int STAGED_TEXT_LENGTH = 36;

    private static final int FRACTION_DIGITS = 7;
    private static final ColumnType WIDEST_DECIMAL = new ColumnType(Kind.DECIMAL, 38, 16);
    private static final Map<String, String> MONEY_RANGES = Map.of(
            "money", "-922337203685477.5808 AND 922337203685477.5807", "smallmoney", "-214748.3648 AND 214748.3647");
    private static final Map<String, String> OLD_LARGE_TYPES =
            Map.of("text", "varchar", "ntext", "nvarchar", "image", "varbinary");
    private static final int ROW_BYTES = 8000;
    private static final int INDEX_KEY_BYTES = 1700;
    private static final int WIDEST_FIXED_BYTES = 17;
    private static final Set<String> CODE_PAGE_TYPES = Set.of("varchar", "char", "text");

    /** The driver sends times through the JVM's zone and calendar; as ISO text they arrive as they are. */
    private static final Set<Kind> STAGED_AS_TEXT =
            Set.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ, Kind.UUID);

    static boolean fitsInRow(ColumnType type) {
        return type.isBounded() && bytes(type) <= ROW_BYTES;
    }

    @Override
    public Sql columnType(ColumnType type) {
        String length = fitsInRow(type) ? "(" + type.size() + ")" : "(max)";
        return Sql.text(
                switch (type.kind()) {
                    case TEXT -> "nvarchar" + length;
                    case INTEGER ->
                        type.size() <= Short.BYTES ? "smallint" : type.size() == Integer.BYTES ? "int" : "bigint";
                    case DECIMAL -> "decimal(" + type.size() + "," + type.scale() + ")";
                    case DOUBLE -> "float";
                    case BOOLEAN -> "bit";
                    case DATE -> "date";
                    case TIME -> "time";
                    case TIMESTAMP -> "datetime2";
                    case TIMESTAMPTZ -> "datetimeoffset";
                    case UUID -> "uniqueidentifier";
                    case BINARY -> "varbinary" + length;
                });
    }

    /** Text in a code page stays so, or its comparisons would change. */
    @Override
    public Sql widenedType(ColumnType type, TableColumn column) {
        return CODE_PAGE_TYPES.contains(column.typeName())
                ? Sql.text("varchar(" + (type.isBounded() && type.size() <= ROW_BYTES ? type.size() : "max") + ")")
                : columnType(type);
    }

    @Override
    public Sql stagedType(ColumnType type) {
        if (STAGED_AS_TEXT.contains(type.kind())) {
            return Sql.text("varchar(" + STAGED_TEXT_LENGTH + ")");
        }
        return columnType(type.kind() == Kind.INTEGER ? ColumnType.BIGINT : type);
    }

    @Override
    public Sql stagedValue(Sql column, ColumnType type) {
        boolean cast = STAGED_AS_TEXT.contains(type.kind()) || type.kind() == Kind.INTEGER;
        return cast ? Sql.of("CAST({} AS {})", column, columnType(type)) : column;
    }

    @Override
    public Capacity capacity() {
        return new Capacity(FRACTION_DIGITS, false, true, false);
    }

    @Override
    public Optional<ColumnType> describe(String typeName, int precision, int scale) {
        int length = precision < 0 || precision > ROW_BYTES ? 0 : precision;
        return Optional.ofNullable(
                switch (typeName) {
                    case "nvarchar", "varchar", "nchar", "char" -> ColumnType.text(length);
                    case "text", "ntext" -> ColumnType.TEXT;
                    case "tinyint" -> ColumnType.integer(Byte.BYTES);
                    case "smallint" -> ColumnType.integer(Short.BYTES);
                    case "int" -> ColumnType.integer(Integer.BYTES);
                    case "bigint" -> ColumnType.BIGINT;
                    case "decimal", "numeric" -> new ColumnType(Kind.DECIMAL, precision, scale);
                    case "money" -> new ColumnType(Kind.DECIMAL, 19, 4);
                    case "smallmoney" -> new ColumnType(Kind.DECIMAL, 10, 4);
                    case "float", "real" -> ColumnType.of(Kind.DOUBLE);
                    case "bit" -> ColumnType.of(Kind.BOOLEAN);
                    case "date" -> ColumnType.of(Kind.DATE);
                    case "time" -> new ColumnType(Kind.TIME, 0, scale);
                    case "datetime2", "datetime", "smalldatetime" -> new ColumnType(Kind.TIMESTAMP, 0, scale);
                    case "datetimeoffset" -> new ColumnType(Kind.TIMESTAMPTZ, 0, scale);
                    case "uniqueidentifier" -> ColumnType.of(Kind.UUID);
                    case "image" -> ColumnType.of(Kind.BINARY);
                    case "timestamp", "rowversion" -> new ColumnType(Kind.BINARY, Long.BYTES, 0);
                    case "varbinary", "binary" -> new ColumnType(Kind.BINARY, length, 0);
                    default -> null;
                });
    }

    /** TRY_CAST, because the optimizer may convert a row before it filters it out as rejected. */
    @Override
    public Sql as(Sql value, TableColumn column) {
        if (Set.of("datetime", "smalldatetime", "real").contains(column.typeName())) {
            return Sql.of("TRY_CAST({} AS {})", value, Sql.text(column.typeName()));
        }
        if (CODE_PAGE_TYPES.contains(column.typeName())) {
            // Beside nvarchar, the column itself would be converted: no seek, and other rules under an SQL_ collation.
            ColumnType type = requireNonNull(column.type());
            return Sql.of(
                    "CAST({} AS varchar({}))",
                    collated(value, column),
                    Sql.text(type.isBounded() ? String.valueOf(type.size()) : "max"));
        }
        return collated(value, column);
    }

    /** The cast cuts what is too long and replaces what the code page lacks, so the value is compared as it is too. */
    @Override
    public Sql same(Sql stored, Sql value, TableColumn column) {
        Sql same = TypeMapping.super.same(stored, value, column);
        return CODE_PAGE_TYPES.contains(column.typeName())
                ? Sql.of("{} AND {} = {}", same, stored, collated(value, column))
                : same;
    }

    @Override
    public Sql grouping(Sql value, TableColumn column) {
        return CODE_PAGE_TYPES.contains(column.typeName())
                ? Sql.of("{}, {}", as(value, column), collated(value, column))
                : as(value, column);
    }

    @Override
    public Sql sortable(Sql stored, TableColumn column) {
        String newer = OLD_LARGE_TYPES.get(column.typeName());
        return newer == null ? stored : Sql.of("CAST({} AS {}(max))", stored, Sql.text(newer));
    }

    @Override
    public Sql differs(Sql stored, Sql incoming, TableColumn column) {
        if (column.isText() || column.type() == null) {
            // Even a binary collation pads with spaces. char and nchar do so when they store, so there it is no change.
            return exactlyDiffers(stored, incoming, !Set.of("char", "nchar").contains(column.typeName()));
        }
        if (column.type().kind() == Kind.BINARY) {
            // An image cannot be compared, and a comparison takes no notice of zeros at the end. A binary is padded
            // with them.
            Sql asStored = column.typeName().equals("binary")
                    ? Sql.of("binary({})", Sql.number(column.type().size()))
                    : Sql.text("varbinary(max)");
            Sql one = Sql.of("CAST({} AS {})", stored, asStored);
            Sql other = column.typeName().equals("binary") ? Sql.of("CAST({} AS {})", incoming, asStored) : incoming;
            return Sql.of("({} <> {} OR DATALENGTH({}) <> DATALENGTH({}))", one, other, one, other);
        }
        return Sql.of("{} <> {}", stored, as(incoming, column));
    }

    @Override
    public Sql tooLong(Sql value, TableColumn column, int length) {
        if (column.isText() && !CODE_PAGE_TYPES.contains(column.typeName())) {
            return Sql.of("LEN({} + N'x') > {}", value, Sql.number(length + 1L));
        }
        return Sql.of("DATALENGTH({}) > {}", column.isText() ? inCodePage(value, column) : value, Sql.number(length));
    }

    @Override
    public Optional<Sql> altered(Sql value, TableColumn column) {
        ColumnType type = column.type();
        if (CODE_PAGE_TYPES.contains(column.typeName())) {
            // An expression may have only one COLLATE, so the first goes into a derived table.
            return Optional.of(Sql.of(
                    "EXISTS (SELECT 1 FROM (SELECT {} AS kept) recoded WHERE {})",
                    inCodePage(value, column),
                    exactlyDiffers(Sql.text("recoded.kept"), value, false)));
        }
        if (MONEY_RANGES.containsKey(column.typeName())) {
            return Optional.of(Sql.of("{} NOT BETWEEN {}", value, Sql.text(MONEY_RANGES.get(column.typeName()))));
        }
        if (column.typeName().equals("real")) {
            return Optional.of(changesAsReal(value));
        }
        if (column.typeName().endsWith("datetime")) {
            // A datetime's .003 is really .00333..., so it is compared at the three digits that it shows.
            return Optional.of(Sql.of(
                    "({} IS NULL OR CAST({} AS datetime2(3)) <> {})", as(value, column), as(value, column), value));
        }
        if (type != null && type.hasFraction() && type.scale() < FRACTION_DIGITS) {
            return Optional.of(Sql.of(
                    "CAST({} AS {}({})) <> {}", value, Sql.text(column.typeName()), Sql.number(type.scale()), value));
        }
        return Optional.empty();
    }

    @Override
    public Sql display(Sql value, @Nullable ColumnType type) {
        Kind kind = type == null ? Kind.TEXT : type.kind();
        Sql text =
                switch (kind) {
                    case BINARY -> Sql.of("CONVERT(nvarchar(max), {}, 1)", value);
                    default -> Sql.of("CAST({} AS nvarchar(max))", value);
                };
        return Sql.of("({} COLLATE DATABASE_DEFAULT)", text);
    }

    @Override
    public ColumnType storable(ColumnType type) {
        return type.kind() == Kind.DECIMAL && (!type.isBounded() || type.size() > WIDEST_DECIMAL.size())
                ? WIDEST_DECIMAL
                : type;
    }

    /** A datetime's .003 equals no datetime2, and varchar sorts differently from the nvarchar that is bound. */
    @Override
    public Sql constant(String text, TableColumn column) {
        ColumnType type = requireNonNullElse(column.type(), ColumnType.TEXT);
        if (type.kind() == Kind.BINARY) {
            return Sql.value(HexFormat.of().parseHex(text));
        }
        if (CODE_PAGE_TYPES.contains(column.typeName())) {
            return Sql.of("CAST({} AS varchar(8000))", collated(Sql.value(text), column));
        }
        Sql exactType = column.typeName().endsWith("datetime") ? Sql.text(column.typeName()) : columnType(type);
        return Sql.of("CAST({} AS {})", text, exactType);
    }

    @Override
    public boolean canIndex(List<ColumnType> key) {
        return key.stream().mapToLong(SqlServerTypes::bytes).sum() <= INDEX_KEY_BYTES;
    }

    /** A key that could outgrow its index gets none. */
    @Override
    public Optional<Sql> tooLongToIndex(List<Sql> values, List<ColumnType> key) {
        return Optional.empty();
    }

    @Override
    public Optional<String> rowLimit(List<ColumnType> staged) {
        return RowSize.problem(staged);
    }

    /** A real keeps a value that it gives back when rounded to the value's own digits, which are six to nine. */
    private static Sql changesAsReal(Sql value) {
        Sql exact = Sql.of("CAST({} AS float)", value);
        Sql unit = Sql.of("POWER(CAST(10 AS float), FLOOR(LOG10(NULLIF(ABS({}), 0))))", exact);
        Sql kept = Sql.join(
                " OR ",
                List.of(5, 6, 7, 8),
                decimals -> Sql.of(
                        "ABS(ROUND(CAST(TRY_CAST({} AS real) AS float) / {}, {}) - {} / {}) < 1e-12",
                        exact,
                        unit,
                        Sql.number(decimals),
                        exact,
                        unit));
        return Sql.of("CASE WHEN {} = 0 OR {} THEN 0 ELSE 1 END = 1", exact, kept);
    }

    private static long bytes(ColumnType type) {
        return switch (type.kind()) {
            case TEXT -> type.isBounded() ? 2L * type.size() : Integer.MAX_VALUE;
            case BINARY -> type.isBounded() ? type.size() : Integer.MAX_VALUE;
            default -> WIDEST_FIXED_BYTES;
        };
    }

    private static Sql collated(Sql value, TableColumn column) {
        return column.collation() == null ? value : Sql.of("({} COLLATE {})", value, Sql.text(column.collation()));
    }

    private static Sql inCodePage(Sql text, TableColumn column) {
        return Sql.of("CAST({} AS varchar(max))", collated(text, column));
    }

    private static Sql exactlyDiffers(Sql left, Sql right, boolean paddingCounts) {
        Sql one = Sql.of("CAST({} AS nvarchar(max))", left);
        Sql other = Sql.of("CAST({} AS nvarchar(max))", right);
        Sql unequal = Sql.of("{} COLLATE Latin1_General_BIN2 <> {} COLLATE Latin1_General_BIN2", one, other);
        return paddingCounts ? Sql.of("({} OR DATALENGTH({}) <> DATALENGTH({}))", unequal, one, other) : unequal;
    }

    /** The checksum functions miss too many changes.   */
    @Override
    public Sql rowHash(Map<TableColumn, Sql> values) {
        return hashAll(values.entrySet().stream()
                .map(each -> exactly(each.getValue(), each.getKey()))
                .toList());
    }

    /** CONCAT spells NULL as nothing, and no other value so. It cuts its result at 4,000 characters. */
    private static Sql hashAll(List<Sql> values) {
        return values.size() > VALUES_PER_HASH
                ? hashAll(Slices.of(values, VALUES_PER_HASH).stream()
                        .map(SqlServerTypes::hashAll)
                        .toList())
                : hash(Sql.of("CONCAT({}, '|')", Sql.join(", '|', ", values)));
    }

    private static Sql hash(Sql value) {
        return Sql.of("CAST(CAST(HASHBYTES('SHA2_256', {}) AS binary(8)) AS bigint)", value);
    }

    /** In a type whose text is short, has no collation of its own, and tells any two values apart. */
    private Sql exactly(Sql value, TableColumn column) {
        ColumnType type = requireNonNullElse(column.type(), ColumnType.TEXT);
        return switch (type.kind()) {
            case TEXT ->
                hash(Sql.of(
                        "CAST({} AS nvarchar(max))",
                        column.typeName().matches("n?char") ? Sql.of("RTRIM({})", value) : value));
            case DOUBLE -> Sql.of("CONVERT(nvarchar(30), CAST({} AS float), 3)", value);
            case BINARY ->
                hash(Sql.of(
                        "CAST({} AS {})",
                        value,
                        Sql.text(
                                column.typeName().equals("binary")
                                        ? "binary(" + type.size() + ")"
                                        : "varbinary(max)")));
            // The optimizer may convert a row before it filters it out as rejected.
            default -> Sql.of("TRY_CAST({} AS {})", value, columnType(type));
        };
    }
}
