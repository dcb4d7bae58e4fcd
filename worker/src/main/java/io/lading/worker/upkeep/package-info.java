@NullMarked
package io.lading.worker.upkeep;

import org.jspecify.annotations.NullMarked;
