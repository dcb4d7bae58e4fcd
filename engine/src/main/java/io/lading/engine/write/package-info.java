/** Changes targets: the modes, and the one writer that commits their changes. */
@NullMarked
package io.lading.engine.write;

import org.jspecify.annotations.NullMarked;
