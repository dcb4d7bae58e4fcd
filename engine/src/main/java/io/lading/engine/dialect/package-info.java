/** All that the engine knows of particular databases. */
@NullMarked
package io.lading.engine.dialect;

import org.jspecify.annotations.NullMarked;
