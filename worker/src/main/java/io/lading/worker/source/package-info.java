@NullMarked
package io.lading.worker.source;

import org.jspecify.annotations.NullMarked;
