@NullMarked
package io.lading.cli;

import org.jspecify.annotations.NullMarked;
