/** How a file's bytes become rows. */
@NullMarked
package io.lading.sources.format;

import org.jspecify.annotations.NullMarked;
