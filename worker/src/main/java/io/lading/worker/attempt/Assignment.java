package io.lading.worker.attempt;

import io.lading.common.control.AttemptKey;
import io.lading.common.control.Reservations;
import io.lading.common.control.Run;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import java.util.List;

/**
 * A reserved attempt, and what it is to do.
 *
 * @param leftovers the sessions of attempts that were over when it was reserved
 */
public record Assignment(
        AttemptKey key, Run run, Definition definition, Node node, List<Reservations.Leftover> leftovers) {}
