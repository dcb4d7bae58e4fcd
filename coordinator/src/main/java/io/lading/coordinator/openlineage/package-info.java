@NullMarked
package io.lading.coordinator.openlineage;

import org.jspecify.annotations.NullMarked;
