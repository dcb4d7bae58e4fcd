@NullMarked
package io.lading.common.definition;

import org.jspecify.annotations.NullMarked;
