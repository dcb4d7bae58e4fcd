package io.lading.common.definition.yaml;

import io.lading.common.dag.Dag;
import io.lading.common.dag.DagBuilder;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.ListedTable;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Resources;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.definition.WindowRule;
import io.lading.common.definition.yaml.PipelineKeys.FixedWindow;
import io.lading.common.definition.yaml.PipelineKeys.Owner;
import io.lading.common.error.UsageException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one pipeline file, and the files that it names. */
final class PipelineReader {
    private final Function<String, Optional<String>> source;
    private final @Nullable String environment;
    private final Map<String, Footprint> footprints;
    private final Map<String, List<ListedTable>> listings;
    private final Problems problems;
    private final Map<String, String> filesRead = new HashMap<>();

    /** Where each step's, and each load's, name is declared. */
    private final Map<String, Yaml> declarations = new HashMap<>();

    private final Set<String> lowerCaseNames = new HashSet<>();

    /** A pipeline, and its YAML for problems that show only beside other pipelines. */
    record Read(Definition definition, Yaml root) {}

    PipelineReader(
            Function<String, Optional<String>> source,
            @Nullable String environment,
            Map<String, Footprint> footprints,
            Map<String, List<ListedTable>> listings,
            Problems problems) {
        this.listings = listings;
        this.footprints = footprints;
        this.environment = environment;
        this.source = source;
        this.problems = problems;
    }

    /** Empty if it has problems. */
    Optional<Read> read(String path) {
        int problemsBefore = problems.count();
        Resources resources = resources();
        Yaml root = parse(path).orElse(null);
        if (root == null) {
            return Optional.empty();
        }
        root.entries().values().forEach(PipelineReader::checkKey);
        Pipeline pipeline = pipeline(root, resources);
        if (declarations.size() != lowerCaseNames.size()) {
            return Optional.empty();
        }
        try {
            Dag dag = DagBuilder.build(pipeline, footprints);
            Bundle bundle =
                    Bundle.of(path, filesRead, environment).with(footprints).withListings(listings);
            return problems.count() > problemsBefore
                    ? Optional.empty()
                    : Optional.of(
                            new Read(new Definition(bundle.hash(), bundle, pipeline, resources, dag, null), root));
        } catch (DagBuilder.CycleException e) {
            declarations.getOrDefault(e.step(), root).problem(e.getMessage());
            return Optional.empty();
        }
    }

    /** A pipeline with no steps, which keeps as much of a stored version as it takes to tell its owner. */
    Definition remains(String hash, String name, Bundle bundle, String problem) {
        Resources resources = resources();
        Yaml nothing = Yaml.absent(bundle.pipelineFile(), problems);
        Pipeline empty = pipeline(nothing, resources);
        Pipeline pipeline = new Pipeline(
                name,
                false,
                owner(parse(bundle.pipelineFile()).orElse(nothing)),
                empty.zone(),
                null,
                empty.unattended(),
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
        return new Definition(hash, bundle, pipeline, resources, DagBuilder.build(pipeline, Map.of()), problem);
    }

    Resources resources() {
        return ResourcesReader.read(parse(Resources.FILE).orElse(Yaml.absent(Resources.FILE, problems)), environment);
    }

    private Optional<Yaml> parse(String path) {
        try {
            return file(path).flatMap(text -> Yaml.parse(path, text, problems));
        } catch (UsageException e) {
            problems.add(path, 1, e.getMessage());
            return Optional.empty();
        }
    }

    private Optional<String> file(String path) {
        Optional<String> text = source.apply(path);
        text.ifPresent(found -> filesRead.put(path, found));
        return text;
    }

    private static void checkKey(Yaml entry) {
        if (ResourceKeys.ALL.names().contains(entry.key())) {
            entry.problem("'" + entry.key() + "' belongs in " + Resources.FILE);
        } else {
            entry.checkIsAmong(PipelineKeys.ALL);
        }
    }

    private Pipeline pipeline(Yaml root, Resources resources) {
        List<TableSetReader> sets = new ArrayList<>();
        Map<Yaml, Optional<DatabaseSource.Member>> loads = new LinkedHashMap<>();
        Map<String, List<String>> loadsOfSets = new HashMap<>();
        for (Yaml entry : root.get(PipelineKeys.LOADS).entries().values()) {
            if (TableSetReader.isSet(entry)) {
                TableSetReader set = new TableSetReader(entry);
                List<ListedTable> tables = listings.getOrDefault(entry.key(), List.of());
                sets.add(set);
                declare(entry.key(), entry);
                loadsOfSets.put(
                        entry.key(), tables.stream().map(ListedTable::load).toList());
                tables.stream()
                        .map(set::expand)
                        .forEach(table -> loads.put(table.entry(), Optional.of(table.member())));
            } else {
                loads.put(entry, Optional.empty());
            }
        }
        Collection<Yaml> steps = root.get(PipelineKeys.STEPS).entries().values();
        if (loads.isEmpty() && sets.isEmpty() && steps.isEmpty()) {
            root.problem("a pipeline needs at least one entry under 'loads' or 'steps'");
        }
        loads.keySet().forEach(this::declareLoad);
        steps.forEach(step -> declare(step.key(), step));

        ZoneId zone = root.value(PipelineKeys.ZONE);
        Map<String, Optional<String>> parameters = parameters(root.get(PipelineKeys.PARAMS));
        parameters.replaceAll((name, own) ->
                Optional.ofNullable(resources.parameters().get(name)).or(() -> own));
        Set<String> runValues = new HashSet<>(RunValues.BUILT_IN);
        runValues.addAll(parameters.keySet());
        OptionsReader options = new OptionsReader(
                root.get(PipelineKeys.DEFAULTS).only(PipelineKeys.OF_DEFAULTS),
                resources,
                declarations.keySet(),
                loadsOfSets);
        StepReader stepReader = new StepReader(options, this::file, runValues);
        Map<String, String> owner = owner(root);
        if (resources.alerts().mail() != null) {
            List.of(Owner.EMAIL, Owner.BACKUP).forEach(root.get(PipelineKeys.OWNER)::read);
        }
        sets.stream().flatMap(set -> set.samples().stream()).forEach(sample -> new LoadReader(sample.entry(), options)
                .read(parameters.keySet(), zone, sample.member()));
        List<Load> readLoads = loads.entrySet().stream()
                .map(load -> new LoadReader(load.getKey(), options)
                        .read(parameters.keySet(), zone, load.getValue().orElse(null)))
                .toList();
        return new Pipeline(
                root.read(PipelineKeys.NAME).orElse(""),
                root.value(PipelineKeys.ENABLED),
                owner,
                zone,
                window(root.get(PipelineKeys.WINDOW), zone).orElse(null),
                new UnattendedReader(root, parameters, options, readLoads).read(zone),
                parameters,
                root.values(PipelineKeys.IGNORE_TABLES),
                readLoads,
                sets.stream().map(set -> set.read(options)).toList(),
                steps.stream().map(stepReader::read).toList());
    }

    private void declareLoad(Yaml load) {
        declare(load.key(), load);
        Node.Part.of(load.has(LoadKeys.INTO)).forEach(part -> declare(part.stepName(load.key()), load));
        int shards = LoadReader.shardsOf(load);
        IntStream.rangeClosed(1, shards > 1 ? shards : 0)
                .forEach(shard -> declare(Node.LoadPart.shardName(load.key(), shard), load));
    }

    private static Map<String, String> owner(Yaml root) {
        Map<String, String> owner = new LinkedHashMap<>();
        root.get(PipelineKeys.OWNER).only(Owner.ALL).entries().forEach((role, value) -> value.text()
                .ifPresent(text -> owner.put(role, text)));
        return owner;
    }

    /** Case does not tell names apart, since it does not in most SQL Server databases. */
    private void declare(String name, Yaml entry) {
        declarations.putIfAbsent(name, entry);
        if (!lowerCaseNames.add(name.toLowerCase(Locale.ROOT))) {
            entry.problem("the name '" + name
                    + "' is taken; a load NAME also takes stage_NAME, validate_NAME, load_NAME and any shardN_NAME");
        }
    }

    private static Map<String, Optional<String>> parameters(Yaml declared) {
        Map<String, Optional<String>> parameters = new LinkedHashMap<>();
        for (Yaml parameter : declared.entries().values()) {
            if (RunValues.BUILT_IN.contains(parameter.key())) {
                parameter.problem("every run has a value '" + parameter.key() + "' already; choose another name");
            }
            parameters.put(Names.WORD.of(parameter), parameter.text());
        }
        return parameters;
    }

    private static Optional<WindowRule> window(Yaml window, ZoneId zone) {
        if (!window.isMapping()) {
            return window.as(PipelineKeys.WINDOW::parse);
        }
        Optional<Instant> from =
                window.only(FixedWindow.ALL).get(FixedWindow.FROM).as(text -> Window.parseEdge(text, zone));
        Optional<Instant> to = window.get(FixedWindow.TO).as(text -> Window.parseEdge(text, zone));
        return from.flatMap(
                start -> to.flatMap(end -> window.checked(() -> new WindowRule.Fixed(new Window(start, end)))));
    }
}
