/** The ledger's rows: loads, their parts, receipts and positions. */
@NullMarked
package io.lading.engine.ledger;

import org.jspecify.annotations.NullMarked;
