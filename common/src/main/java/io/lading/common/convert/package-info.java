@NullMarked
package io.lading.common.convert;

import org.jspecify.annotations.NullMarked;
