@NullMarked
package io.lading.cli.query;

import org.jspecify.annotations.NullMarked;
