/** The kinds of source. */
@NullMarked
package io.lading.sources;

import org.jspecify.annotations.NullMarked;
