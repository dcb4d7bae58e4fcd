@NullMarked
package io.lading.server.rows;

import org.jspecify.annotations.NullMarked;
