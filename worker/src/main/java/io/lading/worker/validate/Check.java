package io.lading.worker.validate;

import io.lading.common.database.Sql;
import java.util.List;

/**
 * One kind of fault that SQL finds in a staged row.
 *
 * @param columns the columns that it is about
 * @param failed true for a row that has the fault
 */
record Check(String errorType, List<String> columns, Sql failed, String detail) {}
