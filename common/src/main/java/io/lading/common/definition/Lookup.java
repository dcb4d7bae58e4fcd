package io.lading.common.definition;

import java.util.Map;

/**
 * A column that is taken from a dimension.
 *
 * @param match from the dimension's columns to the load's
 */
public record Lookup(String name, TableName table, Map<String, String> match, String take) {}
