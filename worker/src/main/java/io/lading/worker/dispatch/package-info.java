@NullMarked
package io.lading.worker.dispatch;

import org.jspecify.annotations.NullMarked;
