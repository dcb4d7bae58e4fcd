@NullMarked
package io.lading.common.lineage;

import org.jspecify.annotations.NullMarked;
