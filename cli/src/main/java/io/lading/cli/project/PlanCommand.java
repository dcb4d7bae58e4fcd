package io.lading.cli.project;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.run.RunCommand;
import io.lading.cli.run.RunOptions;
import io.lading.cli.run.WindowOptions;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.dag.Access;
import io.lading.common.dag.Dag;
import io.lading.common.dag.Definition;
import io.lading.common.dag.InferredOrder;
import io.lading.common.dag.Node;
import io.lading.common.database.Session;
import io.lading.common.database.Table;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.WindowRule;
import io.lading.common.lineage.Dataset;
import io.lading.common.text.Json;
import io.lading.engine.api.LoadPlan;
import io.lading.engine.api.LoadRef;
import io.lading.engine.spi.RunContext;
import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "plan",
        description =
                "Shows a pipeline's steps, and what each load would do to the database as it is now. It changes nothing.")
public final class PlanCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Default: all.")
    @Nullable
    String pipeline;

    @Option(names = "--sql", description = "Also prints each load's SQL.")
    boolean sql;

    @Mixin
    WindowOptions window = new WindowOptions();

    @Mixin
    RunOptions options = new RunOptions();

    private record Step(String step, List<String> after, Access access, List<String> unknown) {}

    private record Plan(
            String pipeline, List<Step> steps, InferredOrder inferred, List<TablePlan> tables, List<LoadPlan> loads) {}

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> written = lading.readProjectFor(pipeline);
        List<Plan> plans;
        try (Services services = lading.services()) {
            List<Definition> project = services.inferred(
                    written,
                    List.of(),
                    each -> pipeline == null || each.pipeline().name().equals(pipeline));
            plans = (pipeline == null ? project : List.of(RunCommand.choose(project, pipeline)))
                    .stream().map(definition -> plan(services, definition)).toList();
        }
        if (options.json()) {
            lading.out().println(Json.write(plans));
        } else {
            plans.forEach(this::print);
        }
        return plans.stream().flatMap(plan -> plan.loads().stream()).allMatch(load -> load.problems()
                        .isEmpty())
                ? 0
                : 1;
    }

    private Plan plan(Services services, Definition definition) {
        Dag dag = definition.dag();
        Pipeline chosen = definition.pipeline();
        // Without a window, the SQL is shown for yesterday's.
        RunValues values = new RunValues(
                0,
                window.given(chosen, services.clock())
                        .orElse(WindowRule.Previous.PREVIOUS_DAY.at(
                                services.clock().instant().atZone(chosen.zone()))),
                options.parameters(chosen));
        Map<String, Map<String, Table>> planned = new HashMap<>();
        List<LoadPlan> loads = new ArrayList<>();
        for (Node node : dag.nodes()) {
            if (node.work() instanceof Node.LoadPart part && part.part() == Node.Part.LOAD) {
                String connection = node.options().connection();
                try (Session session =
                        services.database(connection, definition.resources()).session()) {
                    loads.add(services.engine()
                            .plan(
                                    session,
                                    new LoadRef(
                                            definition, part.load(), RunContext.supposed(lading().folder(), values)),
                                    planned.computeIfAbsent(connection, name -> new HashMap<>()),
                                    services.clock().instant()));
                }
            }
        }
        return new Plan(
                chosen.name(),
                dag.nodes().stream()
                        .map(node -> new Step(
                                node.name(),
                                dag.parents(node.name()),
                                dag.access(node.name()),
                                unknowns(definition, node)))
                        .toList(),
                dag.inferred(),
                chosen.loads().stream()
                        .filter(load -> load.member().isPresent())
                        .map(TablePlan::of)
                        .toList(),
                loads);
    }

    /** What is declared leaves nothing to wonder about. */
    private static List<String> unknowns(Definition definition, Node node) {
        boolean declared = node.options().declaresReads()
                && !(node.work() instanceof Node.UserSql sql && !sql.step().declaresWrites());
        return declared
                ? List.of()
                : definition
                        .bundle()
                        .footprints()
                        .getOrDefault(node.name(), Footprint.NONE)
                        .unknowns();
    }

    private static List<String> inferences(Plan plan) {
        List<String> lines = new ArrayList<>();
        plan.inferred()
                .edges()
                .forEach(edge -> lines.add("Inferred: " + edge.child() + " waits for " + edge.parent()
                        + ", which writes " + Dataset.of(edge.table()) + "."));
        plan.inferred()
                .dropped()
                .forEach(edge -> lines.add(
                        "Dropped, as it would close a cycle: " + edge.child() + " reads " + Dataset.of(edge.table())
                                + ", but does not wait for " + edge.parent() + ", which writes it."));
        plan.inferred()
                .sharedTables()
                .forEach(table -> lines.add("Shared, like a log: so many steps write " + Dataset.of(table)
                        + " that it does not keep them apart."));
        plan.steps().forEach(step -> step.unknown()
                .forEach(what -> lines.add(
                        "Could not tell, in " + step.step() + ": " + what + ". Declare its reads and writes.")));
        return lines;
    }

    private void print(Plan plan) {
        PrintWriter out = lading().out();
        out.println("Pipeline " + plan.pipeline());
        Set<String> ofTables = plan.tables().stream().map(TablePlan::load).collect(Collectors.toSet());
        printLoads(plan, ofTables);
        List<String> steps = Stream.concat(
                        plan.steps().stream()
                                .filter(step -> !ofTables.contains(StringUtils.substringAfter(step.step(), '_')))
                                .map(step -> step.step()
                                        + (step.after().isEmpty() ? "" : "  after " + String.join(", ", step.after()))),
                        inferences(plan).stream())
                .toList();
        if (!steps.isEmpty()) {
            out.println(System.lineSeparator() + "Steps");
            steps.forEach(line -> out.println(Printable.line("  " + line)));
        }
        out.println();
    }

    private void printLoads(Plan plan, Set<String> ofTables) {
        PrintWriter out = lading().out();
        if (!ofTables.isEmpty()) {
            out.println();
            Rows table = Tables.of(out, TablePlan.HEADINGS, false);
            plan.tables().forEach(each -> table.add(each.cells()));
            table.end();
        }
        for (LoadPlan load : plan.loads()) {
            if (ofTables.contains(load.load())) {
                load.problems()
                        .forEach(problem -> out.println(Printable.lines(load.load() + " would fail now: " + problem)));
                continue;
            }
            List<String> lines = new ArrayList<>(List.of("", "Load " + load.load() + " into " + load.target()));
            load.problems().forEach(problem -> lines.add("  Would fail now: " + problem));
            if (load.problems().isEmpty()) {
                lines.add("  A run now " + load.next());
                lines.add("  Inserts: " + load.logging());
                load.paths()
                        .forEach((subject, path) -> lines.add("  " + StringUtils.capitalize(subject) + ": " + path));
            }
            load.mismatches().forEach(mismatch -> lines.add("  Would reject as " + mismatch));
            (sql ? load.statements() : List.<String>of())
                    .forEach(statement -> lines.add("\n" + statement.indent(4).stripTrailing()));
            out.println(Printable.lines(String.join("\n", lines)));
        }
    }
}
