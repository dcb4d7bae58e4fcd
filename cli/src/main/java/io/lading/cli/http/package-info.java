@NullMarked
package io.lading.cli.http;

import org.jspecify.annotations.NullMarked;
