@NullMarked
package io.lading.common.definition.yaml;

import org.jspecify.annotations.NullMarked;
