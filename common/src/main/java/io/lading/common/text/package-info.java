@NullMarked
package io.lading.common.text;

import org.jspecify.annotations.NullMarked;
