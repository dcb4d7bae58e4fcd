@NullMarked
package io.lading.common.database;

import org.jspecify.annotations.NullMarked;
