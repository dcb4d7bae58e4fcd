/** What workers, commands and the page call. */
@NullMarked
package io.lading.engine.api;

import org.jspecify.annotations.NullMarked;
