@NullMarked
package io.lading.coordinator.start;

import org.jspecify.annotations.NullMarked;
