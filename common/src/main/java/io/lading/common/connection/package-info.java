@NullMarked
package io.lading.common.connection;

import org.jspecify.annotations.NullMarked;
