@NullMarked
package io.lading.worker.load;

import org.jspecify.annotations.NullMarked;
