package io.lading.common.definition.yaml;

import io.lading.common.definition.Lookup;
import io.lading.common.definition.TableName;

/** The keys of an entry of a load's lookups. */
final class LookupKeys {
    static final Keys ALL = new Keys();

    static final Key<TableName> TABLE = ALL.required("table", Type.TABLE, "dw.dim_customer", "The dimension.");
    static final Key<?> MATCH = ALL.required(
            "match",
            Type.json("array", "string", "object"),
            "[customer_code]",
            "Shared column names, or a map from the dimension's to the load's.");
    static final Key<String> TAKE = ALL.implied("take", Type.TEXT, "the lookup's own name", "The column to return.");
    static final Key<Lookup.Missing> MISSING = ALL.defaulted(
            "missing", Type.choice(Lookup.Missing.values()), "reject", "What becomes of a row that matches nothing.");
    static final Key<String> AS_OF =
            ALL.optional("as_of", Type.TEXT, "The column at whose time the version must be valid.");

    private LookupKeys() {}
}
