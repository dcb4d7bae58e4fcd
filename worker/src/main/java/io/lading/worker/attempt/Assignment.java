package io.lading.worker.attempt;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Run;
import io.lading.common.dag.Node;
import io.lading.common.definition.Definition;

/** A reserved attempt, and what it is to do. */
public record Assignment(AttemptKey key, Run run, Definition definition, Node node) {}
