/** Files that arrive in a store. */
@NullMarked
package io.lading.sources.files;

import org.jspecify.annotations.NullMarked;
