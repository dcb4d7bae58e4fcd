@NullMarked
package io.lading.worker.attempt;

import org.jspecify.annotations.NullMarked;
