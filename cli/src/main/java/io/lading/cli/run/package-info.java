@NullMarked
package io.lading.cli.run;

import org.jspecify.annotations.NullMarked;
