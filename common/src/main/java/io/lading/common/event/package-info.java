@NullMarked
package io.lading.common.event;

import org.jspecify.annotations.NullMarked;
