@NullMarked
package io.lading.worker.sql;

import org.jspecify.annotations.NullMarked;
