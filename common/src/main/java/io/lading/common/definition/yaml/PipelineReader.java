package io.lading.common.definition.yaml;

import io.lading.common.dag.Dag;
import io.lading.common.dag.DagBuilder;
import io.lading.common.dag.Definition;
import io.lading.common.dag.Node;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Footprint;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Resources;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Window;
import io.lading.common.definition.WindowRule;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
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
            Problems problems) {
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
        Pipeline pipeline = pipeline(root.only(Keys.PIPELINE), resources);
        if (declarations.size() != lowerCaseNames.size()) {
            return Optional.empty();
        }
        try {
            Dag dag = DagBuilder.build(pipeline, footprints);
            Bundle bundle = Bundle.of(path, filesRead, environment).with(footprints);
            return problems.count() > problemsBefore
                    ? Optional.empty()
                    : Optional.of(new Read(new Definition(bundle.hash(), bundle, pipeline, resources, dag), root));
        } catch (DagBuilder.CycleException e) {
            declarations.getOrDefault(e.step(), root).problem(e.getMessage());
            return Optional.empty();
        }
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

    private Pipeline pipeline(Yaml root, Resources resources) {
        Collection<Yaml> loads = root.get("loads").entries().values();
        Collection<Yaml> steps = root.get("steps").entries().values();
        if (loads.isEmpty() && steps.isEmpty()) {
            root.problem("a pipeline needs at least one entry under 'loads' or 'steps'");
        }
        for (Yaml load : loads) {
            declare(load.key(), load);
            Node.Part.of(load.get("into").isPresent()).forEach(part -> declare(part.stepName(load.key()), load));
            int shards = LoadReader.shardsOf(load);
            IntStream.rangeClosed(1, shards > 1 ? shards : 0)
                    .forEach(shard -> declare(Node.LoadPart.shardName(load.key(), shard), load));
        }
        steps.forEach(step -> declare(step.key(), step));

        ZoneId zone = root.get("zone").as(PipelineReader::zone).orElse(ZoneId.of("UTC"));
        Map<String, Optional<String>> parameters = parameters(root.get("params"));
        parameters.replaceAll((name, own) ->
                Optional.ofNullable(resources.parameters().get(name)).or(() -> own));
        Set<String> runValues = new HashSet<>(RunValues.BUILT_IN);
        runValues.addAll(parameters.keySet());
        OptionsReader options =
                new OptionsReader(root.get("defaults").only(Keys.DEFAULTS), resources, declarations.keySet());
        StepReader stepReader = new StepReader(options, this::file, runValues);
        Map<String, String> owner = new LinkedHashMap<>();
        root.get("owner").only(Keys.OWNER).entries().forEach((role, value) -> value.text()
                .ifPresent(text -> owner.put(role, text)));
        if (resources.alerts().mail() != null) {
            root.get("owner").present("email backup").forEach(role -> role.as(RoutesReader::addresses));
        }
        List<Load> readLoads = loads.stream()
                .map(load -> new LoadReader(load, options).read(parameters.keySet(), zone))
                .toList();
        return new Pipeline(
                root.required("pipeline", "daily_orders").as(Names.STEP::check).orElse(""),
                root.get("enabled").flag(true),
                owner,
                zone,
                window(root.get("window"), zone).orElse(null),
                new UnattendedReader(root, parameters, options.connections(), readLoads).read(zone),
                parameters,
                root.get("ignore_tables").list(TableName::parse),
                readLoads,
                steps.stream().map(stepReader::read).toList());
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

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new UsageException(
                    "unknown zone '" + name + "'" + Suggestions.nearest(name, ZoneId.getAvailableZoneIds()));
        }
    }

    private static Optional<WindowRule> window(Yaml window, ZoneId zone) {
        if (!window.isMapping()) {
            return window.choice("previous_hour", "previous_day", "previous_week", "previous_month")
                    .map(name -> WindowRule.Previous.valueOf(name.toUpperCase(Locale.ROOT)));
        }
        Optional<Instant> from =
                window.only(Keys.WINDOW).required("from", "2026-01-01").as(text -> Window.parseEdge(text, zone));
        Optional<Instant> to = window.required("to", "2026-02-01").as(text -> Window.parseEdge(text, zone));
        return from.flatMap(
                start -> to.flatMap(end -> window.checked(() -> new WindowRule.Fixed(new Window(start, end)))));
    }
}
