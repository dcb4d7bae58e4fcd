@NullMarked
package io.lading.cli.wiring;

import org.jspecify.annotations.NullMarked;
