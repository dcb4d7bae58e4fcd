/** What the engine asks of a source. Neither side knows more of the other. */
@NullMarked
package io.lading.common.source;

import org.jspecify.annotations.NullMarked;
