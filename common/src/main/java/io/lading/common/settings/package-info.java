@NullMarked
package io.lading.common.settings;

import org.jspecify.annotations.NullMarked;
