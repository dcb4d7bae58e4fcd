@NullMarked
package io.lading.embedded;

import org.jspecify.annotations.NullMarked;
