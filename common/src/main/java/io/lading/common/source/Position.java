package io.lading.common.source;

/** How far a source has been loaded. The fingerprint is of the rows at a watermark's edge, and tells whether any have joined them. */
public record Position(String kind, String reached, String fingerprint) {}
