@NullMarked
package io.lading.coordinator;

import org.jspecify.annotations.NullMarked;
