@NullMarked
package io.lading.server.query;

import org.jspecify.annotations.NullMarked;
