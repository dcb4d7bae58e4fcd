@NullMarked
package io.lading.server.http;

import org.jspecify.annotations.NullMarked;
