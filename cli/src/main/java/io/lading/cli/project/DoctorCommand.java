package io.lading.cli.project;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.connection.Connections;
import io.lading.common.connection.Dialects;
import io.lading.common.dag.Definition;
import io.lading.common.database.Abilities;
import io.lading.common.database.Database;
import io.lading.common.database.Migrations;
import io.lading.common.database.Right;
import io.lading.common.database.Session;
import io.lading.common.definition.Load;
import io.lading.common.definition.Resources;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.WindowRule;
import io.lading.common.error.LadingException;
import io.lading.common.settings.Settings;
import io.lading.engine.api.LoadRef;
import io.lading.engine.spi.RunContext;
import io.lading.server.rows.Rows;
import io.lading.worker.estate.RemoteRights;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Tests the connections, their permissions, the loads' sources and Kafka.")
public final class DoctorCommand extends Subcommand {
    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    private final List<List<String>> findings = new ArrayList<>();

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project =
                Files.isDirectory(lading.folder().resolve("pipelines")) ? lading.readProject() : List.of();
        Resources resources = lading.readResources();
        Set<String> written = new TreeSet<>(
                project.isEmpty()
                        ? List.of(StepOptions.WAREHOUSE)
                        : project.stream()
                                .flatMap(definition -> definition.pipeline().connections().stream())
                                .toList());
        Set<String> all = new TreeSet<>(written);
        all.addAll(resources.connections().keySet());
        try (Services services = lading.services().withHeadStart()) {
            test("control store", () -> testControlStore(services));
            test("Kafka", services::testKafka);
            for (String name : all) {
                test("connection " + name, () -> {
                    Abilities abilities = Abilities.of(services.database(name, resources));
                    abilities
                            .warnings(written.contains(name))
                            .forEach(warning -> findings.add(List.of("connection " + name, "warning", warning)));
                    return abilities.product();
                });
            }
            project.stream()
                    .map(definition -> listed(services, definition))
                    .forEach(definition -> definition.pipeline().loads().stream()
                            .filter(load -> load.options().enabled())
                            .forEach(load -> test("load " + load.name(), () -> testLoad(services, definition, load))));
            project.forEach(definition -> definition.pipeline().steps().stream()
                    .filter(step -> step.options().enabled()
                            && (step.action() instanceof SqlStep.AgentJob
                                    || step.action() instanceof SqlStep.SsisPackage))
                    .forEach(step -> test("step " + step.name(), () -> services.database(
                                    step.options().connection(), definition.resources())
                            .call(session -> new RemoteRights(session).probe(step.action())))));
        }
        if (json) {
            Rows rows = Tables.of(lading.out(), List.of("subject", "result", "detail"), true);
            findings.forEach(rows::add);
            rows.end();
        } else {
            findings.forEach(finding -> lading.out()
                    .println(Printable.line("%-7s  %s: %s".formatted(finding.get(1), finding.get(0), finding.get(2)))));
        }
        return findings.stream().anyMatch(finding -> finding.get(1).equals("failed")) ? 1 : 0;
    }

    private String testControlStore(Services services) {
        Settings settings = services.connections().settings();
        try (Database database = Dialects.open(Connections.warehouseLogin(settings, lading().folder()), settings, 1)) {
            List<String> grants =
                    database.call(session -> Right.grantsLacking(session, Migrations.CONTROL.rights(session)));
            if (!grants.isEmpty()) {
                throw Right.lacking(grants);
            }
        }
        return "reached, with " + services.store().nodes().alive().size() + " coordinators and workers alive";
    }

    private Definition listed(Services services, Definition definition) {
        List<Definition> listed = new ArrayList<>(List.of(definition));
        if (!definition.pipeline().tableSets().isEmpty()) {
            test("tables of " + definition.pipeline().name(), () -> {
                listed.set(0, services.inferred(listed, List.of(), any -> true).get(0));
                return listed.get(0).bundle().listings().values().stream()
                                .mapToInt(List::size)
                                .sum() + " listed";
            });
        }
        return listed.get(0);
    }

    private String testLoad(Services services, Definition definition, Load load) {
        try (Session session = services.database(load.options().connection(), definition.resources())
                .session()) {
            Map<String, String> parameters = new HashMap<>();
            definition.pipeline().parameters().forEach((name, value) -> parameters.put(name, value.orElse("0")));
            RunValues values = new RunValues(
                    0,
                    WindowRule.Previous.PREVIOUS_DAY.at(services.clock()
                            .instant()
                            .atZone(definition.pipeline().zone())),
                    parameters);
            return services.engine()
                    .probe(session, new LoadRef(definition, load, RunContext.supposed(lading().folder(), values)));
        }
    }

    private void test(String subject, Supplier<String> test) {
        int place = findings.size();
        try {
            findings.add(place, List.of(subject, "ok", test.get()));
        } catch (LadingException e) {
            findings.add(List.of(subject, "failed", e.getMessage()));
        }
    }
}
