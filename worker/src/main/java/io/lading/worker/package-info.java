@NullMarked
package io.lading.worker;

import org.jspecify.annotations.NullMarked;
