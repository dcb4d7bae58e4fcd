@NullMarked
package io.lading.worker.trace;

import org.jspecify.annotations.NullMarked;
