/** Finds the faults of staged rows, before the target is touched. */
@NullMarked
package io.lading.engine.validate;

import org.jspecify.annotations.NullMarked;
