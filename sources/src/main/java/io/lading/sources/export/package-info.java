/** Writes a query's rows as a file that Lading, and others, can read back. */
@NullMarked
package io.lading.sources.export;

import org.jspecify.annotations.NullMarked;
