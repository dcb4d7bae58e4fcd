@NullMarked
package io.lading.worker.source.file;

import org.jspecify.annotations.NullMarked;
