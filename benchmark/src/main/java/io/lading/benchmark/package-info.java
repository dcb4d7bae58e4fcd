@NullMarked
package io.lading.benchmark;

import org.jspecify.annotations.NullMarked;
