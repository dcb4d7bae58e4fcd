@NullMarked
package io.lading.common.database.sqlserver;

import org.jspecify.annotations.NullMarked;
