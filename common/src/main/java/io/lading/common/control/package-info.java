@NullMarked
package io.lading.common.control;

import org.jspecify.annotations.NullMarked;
