package io.lading.common.definition.yaml;

/** The keys of an entry of a load's columns. */
final class ColumnKeys {
    static final Keys ALL = new Keys();

    static final Key<String> TYPE =
            ALL.required("type", Type.TEXT, "varchar(50)", "Its type, such as varchar(20) not null.");
    static final Key<String> FROM = ALL.implied(
            "from",
            Type.json("string", "integer"),
            "the column's own name",
            "The name in the source, or a position from 1.");
    static final Key<String> FORMAT = ALL.optional(
            "format",
            Type.TEXT,
            "How dates and times are spelled: a pattern such as dd.MM.yyyy, or day_first, month_first, epoch_seconds, epoch_millis, epoch_micros or excel_days.");
    static final Key<String> DECIMAL = ALL.implied(
            "decimal", Type.words(".", ","), "each value's spelling settles it", "The mark before the decimals.");
    static final Key<String> DEFAULT = ALL.optional("default", Type.ANY_SCALAR, "Stands in for NULL.");
    static final Key<Boolean> ROUND =
            ALL.defaulted("round", Type.FLAG, "false", "Accepts more decimals than the type keeps.");
    static final Key<Boolean> TRIM =
            ALL.defaulted("trim", Type.FLAG, "true", "Drops the padding around unquoted text.");
    static final Key<Boolean> STORE =
            ALL.defaulted("store", Type.FLAG, "true", "If false, only rules and lookups see it.");
    static final Key<Boolean> SENSITIVE =
            ALL.defaulted("sensitive", Type.FLAG, "false", "Masks its values in the quality log and in messages.");

    private ColumnKeys() {}
}
