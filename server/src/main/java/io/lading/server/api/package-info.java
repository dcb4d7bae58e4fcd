@NullMarked
package io.lading.server.api;

import org.jspecify.annotations.NullMarked;
