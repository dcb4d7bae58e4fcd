@NullMarked
package io.lading.worker.convert;

import org.jspecify.annotations.NullMarked;
