@NullMarked
package io.lading.common.database.postgresql;

import org.jspecify.annotations.NullMarked;
