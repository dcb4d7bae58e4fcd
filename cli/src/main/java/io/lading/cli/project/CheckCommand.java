package io.lading.cli.project;

import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.dag.Definition;
import io.lading.server.rows.Rows;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Checks the project's definitions. It starts nothing and needs no database.")
public final class CheckCommand extends Subcommand {
    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        List<Definition> project = lading().readProject();
        Rows table = Tables.of(lading().out(), List.of("pipeline", "file", "loads", "steps"), json);
        project.forEach(definition -> table.add(List.of(
                definition.pipeline().name(),
                definition.bundle().pipelineFile(),
                definition.pipeline().loads().size(),
                definition.dag().nodes().size())));
        table.end();
        lading().err().println("No problems.");
        return 0;
    }
}
