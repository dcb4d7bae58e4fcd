/** Streams a source's rows into staging, and reads them there. */
@NullMarked
package io.lading.engine.staging;

import org.jspecify.annotations.NullMarked;
