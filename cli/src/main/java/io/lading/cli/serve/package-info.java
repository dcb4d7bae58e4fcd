@NullMarked
package io.lading.cli.serve;

import org.jspecify.annotations.NullMarked;
