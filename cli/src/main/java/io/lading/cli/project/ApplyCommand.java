package io.lading.cli.project;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.cli.output.Rows;
import io.lading.common.definition.Definition;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "apply", description = "Stores the project's pipelines in the control store, for a cluster to run.")
public final class ApplyCommand extends Subcommand {
    private static final int VERSION_DIGITS = 12;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProject();
        try (Services services = lading.services()) {
            List<Definition> changed = services.store().versions().apply(project, lading.folder(), lading.user());
            Rows table = Rows.table(lading.out(), List.of("pipeline", "version", "result"), json);
            project.forEach(definition -> table.add(List.of(
                    definition.pipeline().name(),
                    version(definition),
                    changed.contains(definition) ? "applied" : "unchanged")));
            table.end();
        }
        return 0;
    }

    static String version(Definition definition) {
        return definition.hash().substring(0, VERSION_DIGITS);
    }
}
