@NullMarked
package io.lading.server.operate;

import org.jspecify.annotations.NullMarked;
