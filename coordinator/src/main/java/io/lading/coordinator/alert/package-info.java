@NullMarked
package io.lading.coordinator.alert;

import org.jspecify.annotations.NullMarked;
