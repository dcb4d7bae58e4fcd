package io.lading.common.definition;

import io.lading.common.dag.Dag;

/** One checked version of a pipeline. */
public record Definition(String hash, Bundle bundle, Pipeline pipeline, Resources resources, Dag dag) {}
