@NullMarked
package io.lading.coordinator.outcome;

import org.jspecify.annotations.NullMarked;
