@NullMarked
package io.lading.worker.source.database;

import org.jspecify.annotations.NullMarked;
