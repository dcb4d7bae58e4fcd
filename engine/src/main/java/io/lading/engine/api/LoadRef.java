package io.lading.engine.api;

import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.database.RunParameters;
import io.lading.common.definition.Load;
import io.lading.engine.spi.RunContext;

/** One load, under one definition, in one run. */
public record LoadRef(Definition definition, Load load, RunContext run) {
    RunParameters parameters() {
        return new RunParameters(run.values(), definition.pipeline().zone());
    }

    Node.LoadPart firstStep() {
        return new Node.LoadPart(load, Node.Part.STAGE, 0);
    }
}
