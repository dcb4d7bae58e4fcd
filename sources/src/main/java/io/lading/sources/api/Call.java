package io.lading.sources.api;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * One request, before its credentials.
 *
 * @param body null for a GET
 */
record Call(URI url, @Nullable String body) {}
