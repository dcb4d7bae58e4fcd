package io.lading.common.definition.yaml;

import static java.util.Objects.requireNonNull;

import io.lading.common.dag.Definition;
import io.lading.common.dag.UndoOrder;
import io.lading.common.definition.Bundle;
import io.lading.common.definition.Load;
import io.lading.common.definition.Repair;
import io.lading.common.definition.Resources;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.Target;
import io.lading.common.error.UsageException;
import io.lading.common.text.Json;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks definitions, from a project's folder or from a stored version. */
public final class ProjectReader {
    private static final String PIPELINES = "pipelines";

    private ProjectReader() {}

    /** Every pipeline of the project, or one error that lists every problem. */
    public static List<Definition> read(Path folder, @Nullable String environment) {
        Problems problems = new Problems();
        List<PipelineReader.Read> pipelines = read(folder, environment, problems);
        problems.throwIfAny();
        return pipelines.stream().map(PipelineReader.Read::definition).toList();
    }

    /** Those pipelines that have no problem in any of their files. */
    public static List<Definition> readSound(Path folder, @Nullable String environment) {
        Problems problems = new Problems();
        return read(folder, environment, problems).stream()
                .map(PipelineReader.Read::definition)
                .filter(definition ->
                        definition.bundle().files().keySet().stream().noneMatch(problems::areIn))
                .toList();
    }

    private static List<PipelineReader.Read> read(Path folder, @Nullable String environment, Problems problems) {
        Map<String, String> fileOfName = new HashMap<>();
        List<PipelineReader.Read> pipelines = new ArrayList<>();
        Map<String, List<Yaml>> sourcesOfFiles = new HashMap<>();
        for (String path : pipelineFiles(folder)) {
            new PipelineReader(file -> text(folder, file), environment, Map.of(), Map.of(), problems)
                    .read(path)
                    .ifPresent(read -> {
                        pipelines.add(read);
                        claim(
                                        fileOfName,
                                        "pipeline",
                                        read.definition().pipeline().name(),
                                        path,
                                        read.root().get(PipelineKeys.NAME))
                                .ifPresent(problems::suspect);
                        read.root().get(PipelineKeys.LOADS).entries().forEach((name, load) -> claim(
                                        fileOfName, "load", name, path, load)
                                .ifPresent(problems::suspect));
                        refuseWhatWouldBeIgnored(read);
                        refuseSharedExportNames(read);
                        read.root().get(PipelineKeys.LOADS).entries().values().stream()
                                .map(load -> load.get(LoadKeys.FROM))
                                .forEach(from -> from.read(SourceKeys.FILES).ifPresent(files -> sourcesOfFiles
                                        .computeIfAbsent(files, pattern -> new ArrayList<>())
                                        .add(from)));
                    });
        }
        sourcesOfFiles.values().stream()
                .filter(sources -> sources.size() > 1)
                .flatMap(List::stream)
                .flatMap(from -> from.present(SourceKeys.ARCHIVE).stream())
                .forEach(archive -> archive.problem(
                        "another load takes the same files, and would find them gone; take 'archive' out"));
        TriggerLoops.check(pipelines);
        return pipelines;
    }

    /** Not asked of a stored definition, which has to stay readable. */
    private static void refuseWhatWouldBeIgnored(PipelineReader.Read read) {
        for (Load load : read.definition().pipeline().loads()) {
            Yaml entry =
                    requireNonNull(read.root().get(PipelineKeys.LOADS).entries().get(load.name()));
            Yaml into = entry.get(LoadKeys.INTO);
            if (load.isChangeFeed()
                    && Stream.of(entry, into, read.root().get(PipelineKeys.DEFAULTS))
                            .noneMatch(holder -> holder.has(TuningKeys.DELETES))) {
                into.problem(
                        "a change feed tells of deleted rows; say what becomes of them, with deletes: remove, inactive or ignore");
            }
            if (load.retryRejects() && load.target().mode().replaces() == Target.Scope.WINDOW) {
                into.problem(
                        "a window is loaded whole, so a later run cannot add its rejects; take rejects: retry out, and use missing: infer, or load the window again with run --force");
            }
        }
    }

    private static void refuseSharedExportNames(PipelineReader.Read read) {
        Map<String, String> writers = new HashMap<>();
        for (SqlStep step : read.definition().pipeline().steps()) {
            if (step.action() instanceof SqlStep.Export export) {
                export.names().stream()
                        .filter(name -> writers.putIfAbsent(name, step.name()) != null)
                        .findFirst()
                        .ifPresent(name -> read.root()
                                .get(PipelineKeys.STEPS)
                                .get(step.name())
                                .problem("the step '" + writers.get(name) + "' also writes " + name
                                        + "; give each export names of its own"));
            }
        }
    }

    public static Definition read(Bundle bundle) {
        Problems problems = new Problems();
        Optional<PipelineReader.Read> read = reader(bundle, problems).read(bundle.pipelineFile());
        problems.throwIfAny();
        Definition ordinary = read.orElseThrow().definition();
        Repair repair = bundle.repair();
        if (repair == null) {
            return ordinary;
        }
        Bundle whole = ordinary.bundle().toRepair(repair);
        return new Definition(
                whole.hash(),
                whole,
                ordinary.pipeline(),
                ordinary.resources(),
                repair.undoes() ? UndoOrder.of(ordinary, repair.loads()) : ordinary.dag(),
                null);
    }

    /** Never fails, so that one version which this release cannot read stops no other pipeline. */
    public static Definition readStored(String hash, String pipeline, String json) {
        Bundle bundle = Bundle.of("", Map.of(), null);
        try {
            bundle = Json.read(json, Bundle.class);
            return read(bundle);
        } catch (RuntimeException e) {
            return reader(bundle, new Problems()).remains(hash, pipeline, bundle, String.valueOf(e.getMessage()));
        }
    }

    /** lading.yaml alone, for commands that should work while a pipeline is broken. */
    public static Resources readResources(Path folder, @Nullable String environment) {
        Problems problems = new Problems();
        Resources resources =
                new PipelineReader(file -> text(folder, file), environment, Map.of(), Map.of(), problems).resources();
        problems.throwIfAny();
        return resources;
    }

    private static PipelineReader reader(Bundle bundle, Problems problems) {
        return new PipelineReader(
                path -> Optional.ofNullable(bundle.files().get(path)),
                bundle.environment(),
                bundle.footprints(),
                bundle.listings(),
                problems);
    }

    /** Returns the file that has the name already. */
    private static Optional<String> claim(
            Map<String, String> fileOfName, String kind, String name, String path, Yaml place) {
        String other = fileOfName.putIfAbsent(kind + " " + name.toLowerCase(Locale.ROOT), path);
        if (other != null) {
            place.problem(other + " also has a " + kind + " '" + name + "'; rename one");
        }
        return Optional.ofNullable(other);
    }

    private static List<String> pipelineFiles(Path folder) {
        List<String> files = List.of();
        if (Files.isDirectory(folder.resolve(PIPELINES))) {
            try (Stream<Path> entries = Files.list(folder.resolve(PIPELINES))) {
                files = entries.map(file -> file.getFileName().toString())
                        .filter(name -> name.matches("(?i)[^.].*\\.ya?ml"))
                        .sorted()
                        .map(name -> PIPELINES + "/" + name)
                        .toList();
            } catch (IOException e) {
                throw new UsageException("Cannot read " + folder.resolve(PIPELINES) + ": " + e);
            }
        }
        if (files.isEmpty()) {
            throw new UsageException(
                    "There is no pipelines/*.yaml in " + folder + ". Name the project's folder with -C.");
        }
        return files;
    }

    /** Line ends and a byte order mark are dropped, so that a checkout on Windows is the same version. */
    public static Optional<String> text(Path folder, String path) {
        try {
            Path file = folder.resolve(path);
            if (!Files.isRegularFile(file)) {
                return Optional.empty();
            }
            if (Files.size(file) > Yaml.LARGEST_FILE_BYTES) {
                throw new UsageException(path + " is larger than the limit of 16 MB");
            }
            String text = Files.readString(file);
            if (text.indexOf('\0') >= 0) {
                throw new CharacterCodingException();
            }
            return Optional.of(text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n"));
        } catch (CharacterCodingException e) {
            throw new UsageException(path + " is not UTF-8; save it as UTF-8");
        } catch (IOException | InvalidPathException e) {
            throw new UsageException("cannot read " + path + ": " + e);
        }
    }
}
