/** The steps that reach outside the database: exports and commands. */
@NullMarked
package io.lading.worker.outside;

import org.jspecify.annotations.NullMarked;
