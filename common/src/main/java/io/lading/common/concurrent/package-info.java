@NullMarked
package io.lading.common.concurrent;

import org.jspecify.annotations.NullMarked;
