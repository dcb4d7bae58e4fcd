@NullMarked
package io.lading.worker.staging;

import org.jspecify.annotations.NullMarked;
