/** HTTP APIs, read a page at a time. */
@NullMarked
package io.lading.sources.api;

import org.jspecify.annotations.NullMarked;
