/** Tables and queries, read whole or by their changes. */
@NullMarked
package io.lading.sources.jdbc;

import org.jspecify.annotations.NullMarked;
