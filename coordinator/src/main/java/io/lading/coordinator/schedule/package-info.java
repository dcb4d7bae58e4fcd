@NullMarked
package io.lading.coordinator.schedule;

import org.jspecify.annotations.NullMarked;
