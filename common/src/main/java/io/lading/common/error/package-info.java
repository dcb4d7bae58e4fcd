@NullMarked
package io.lading.common.error;

import org.jspecify.annotations.NullMarked;
