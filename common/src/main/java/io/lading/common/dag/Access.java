package io.lading.common.dag;

import java.util.Set;

/** The tables that one step reads and writes, each as CONNECTION/TABLE: as declared or, where it declares none, as inferred. */
public record Access(Set<String> reads, Set<String> writes) {}
