@NullMarked
package io.lading.cli.ledger;

import org.jspecify.annotations.NullMarked;
