/** Work that a cluster's coordinators do beside the runs. */
@NullMarked
package io.lading.server.upkeep;

import org.jspecify.annotations.NullMarked;
