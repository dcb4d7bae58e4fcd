/** Decides what a load does next. It reads and writes nothing. */
@NullMarked
package io.lading.engine.lifecycle;

import org.jspecify.annotations.NullMarked;
