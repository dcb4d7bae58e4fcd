@NullMarked
package io.lading.cli.operate;

import org.jspecify.annotations.NullMarked;
