@NullMarked
package io.lading.cli.api;

import org.jspecify.annotations.NullMarked;
