@NullMarked
package io.lading.common.counts;

import org.jspecify.annotations.NullMarked;
