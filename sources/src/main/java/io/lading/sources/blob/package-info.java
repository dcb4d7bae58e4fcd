/** Where files lie. */
@NullMarked
package io.lading.sources.blob;

import org.jspecify.annotations.NullMarked;
