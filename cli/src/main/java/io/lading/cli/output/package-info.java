@NullMarked
package io.lading.cli.output;

import org.jspecify.annotations.NullMarked;
