@NullMarked
package io.lading.worker.estate;

import org.jspecify.annotations.NullMarked;
