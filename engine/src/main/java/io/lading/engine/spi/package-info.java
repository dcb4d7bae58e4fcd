/** What the engine needs from whoever runs a step. */
@NullMarked
package io.lading.engine.spi;

import org.jspecify.annotations.NullMarked;
