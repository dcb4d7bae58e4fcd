package io.lading.common.database;

import io.lading.common.definition.ColumnType;

/** A column that a bulk copy fills. Values are String, Long, BigDecimal, Double, Boolean or byte[]; times are ISO text. */
public record BulkColumn(String name, ColumnType type) {}
