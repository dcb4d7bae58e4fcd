package io.lading.cli.project;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.dag.Definition;
import io.lading.common.database.Abilities;
import io.lading.common.database.Session;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Load;
import io.lading.common.definition.Resources;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.WindowRule;
import io.lading.common.error.LadingException;
import io.lading.server.rows.Rows;
import io.lading.worker.ledger.LoadJob;
import io.lading.worker.ledger.LoadOrigin;
import io.lading.worker.ledger.Workplace;
import io.lading.worker.source.database.DatabaseIntake;
import io.lading.worker.source.database.SourceTable;
import io.lading.worker.source.file.Arrivals;
import io.lading.worker.source.file.FileStore;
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

@Command(name = "doctor", description = "Tests the connections, their permissions, the files' folders and Kafka.")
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
            test(
                    "control store",
                    () -> "reached, with " + services.store().nodes().alive().size()
                            + " coordinators and workers alive");
            test("Kafka", services::testKafka);
            for (String name : all) {
                test("connection " + name, () -> {
                    Abilities abilities = Abilities.of(services.database(name, resources));
                    if (written.contains(name)) {
                        abilities.requireForLoading();
                        abilities
                                .warnings()
                                .forEach(warning -> findings.add(List.of("connection " + name, "warning", warning)));
                    }
                    return abilities.product();
                });
            }
            project.forEach(definition -> definition.pipeline().loads().stream()
                    .filter(load -> load.options().enabled())
                    .forEach(load -> test("load " + load.name(), () -> testLoad(services, definition, load))));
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
            LoadJob job = new LoadJob(
                    Workplace.forLooking(session, services.connections(), Map.of()),
                    definition,
                    load,
                    new LoadOrigin("", 0, 0, lading().folder(), values, false));
            job.target().ifPresent(table -> Abilities.requireWritable(session, table));
            if (load.source() instanceof DatabaseSource source) {
                try (SourceTable table = new SourceTable(job, source)) {
                    return source.label() + " can be read; columns to load: "
                            + new DatabaseIntake(job, source).columns(table).size();
                }
            }
            FileSource source = (FileSource) load.source();
            try (FileStore store = FileStore.of(
                    source, lading().folder(), services.connections().settings())) {
                return "files that match " + source.pattern().anyRunGlob() + ": "
                        + new Arrivals(store, source)
                                .find(source.pattern().anyRunGlob())
                                .size();
            }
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
