@NullMarked
package io.lading.worker.validate;

import org.jspecify.annotations.NullMarked;
