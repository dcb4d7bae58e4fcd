/** What calls to APIs, webhooks and token servers share. */
@NullMarked
package io.lading.common.http;

import org.jspecify.annotations.NullMarked;
