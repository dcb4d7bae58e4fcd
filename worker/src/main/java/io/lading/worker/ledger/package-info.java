@NullMarked
package io.lading.worker.ledger;

import org.jspecify.annotations.NullMarked;
