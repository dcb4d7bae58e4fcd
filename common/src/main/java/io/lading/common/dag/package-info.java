@NullMarked
package io.lading.common.dag;

import org.jspecify.annotations.NullMarked;
