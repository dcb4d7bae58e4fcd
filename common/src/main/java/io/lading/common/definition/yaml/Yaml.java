package io.lading.common.definition.yaml;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import io.lading.common.text.Suggestions;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A place in a YAML file, which may be absent. A wrong value is noted as a problem, with its line, and read as absent. */
final class Yaml {
    static final int LARGEST_FILE_BYTES = 16 * 1024 * 1024;

    private static final int MOST_JSON_VALUES = 1000;
    private static final Pattern END_OF_SPLIT_TYPE = Pattern.compile("\\d+ ?\\).*");

    private final String file;
    private final Problems problems;
    private final String key;
    private final int line;
    private final @Nullable Node node;
    private @Nullable Map<String, Yaml> entries;

    private Yaml(String file, Problems problems, String key, int line, @Nullable Node node) {
        this.file = file;
        this.problems = problems;
        this.key = key;
        this.line = line;
        this.node = node;
    }

    /** Empty if the text is not YAML. */
    static Optional<Yaml> parse(String file, String text, Problems problems) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(LARGEST_FILE_BYTES)
                .setMaxAliasesForCollections(1000)
                .build();
        try {
            return Optional.of(new Yaml(
                    file,
                    problems,
                    "",
                    1,
                    new Compose(settings).composeString(text).orElse(null)));
        } catch (MarkedYamlEngineException e) {
            String start = e.getContextMark()
                    .map(mark -> " (" + e.getContext() + " that starts on line " + (mark.getLine() + 1) + ")")
                    .orElse("");
            problems.add(
                    file,
                    lineOf(e.getProblemMark()),
                    "not valid YAML: " + e.getProblem() + start
                            + ". Indent with spaces, and quote a value that holds { [ , # * or a colon.");
        } catch (YamlEngineException e) {
            problems.add(file, 1, "not valid YAML: " + e.getMessage());
        } catch (StackOverflowError e) {
            problems.add(file, 1, "the YAML is nested too deeply");
        }
        return Optional.empty();
    }

    /** Stands for a file that is not there. */
    static Yaml absent(String file, Problems problems) {
        return new Yaml(file, problems, "", 1, null);
    }

    /** A mapping that is not written so, and whose own problems are told at this place. */
    Yaml made(String name, Map<String, Yaml> held) {
        Yaml mapping = new Yaml(file, problems, name, line, new MappingNode(Tag.MAP, List.of(), FlowStyle.FLOW));
        mapping.entries = new LinkedHashMap<>(held);
        return mapping;
    }

    Yaml made(String name, String text) {
        return new Yaml(file, problems, name, line, quoted(text));
    }

    Yaml made(String name, List<String> texts) {
        return new Yaml(
                file,
                problems,
                name,
                line,
                new SequenceNode(Tag.SEQ, texts.stream().map(Yaml::quoted).toList(), FlowStyle.FLOW));
    }

    private static Node quoted(String text) {
        return new ScalarNode(Tag.STR, text, ScalarStyle.DOUBLE_QUOTED);
    }

    String key() {
        return key;
    }

    boolean isPresent() {
        return node != null && !isNull();
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    boolean isBareNumber() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().matches("\\d+");
    }

    void problem(String message) {
        problems.add(file, line, message);
    }

    boolean has(Key<?> declared) {
        return get(declared.name()).isPresent();
    }

    <T> Optional<T> read(Key<T> declared) {
        return get(declared).as(declared::parse);
    }

    /** For a key that is declared with a default value. */
    <T> T value(Key<T> declared) {
        return read(declared).orElse(declared.defaultValue());
    }

    /** For a key that takes a list. */
    <T> List<T> values(Key<T> declared) {
        return get(declared).list(declared::parse);
    }

    /** Notes a problem if the key is required and absent. */
    Yaml get(Key<?> declared) {
        return declared.ifAbsent() instanceof Key.Required required
                ? required(declared, required.example())
                : get(declared.name());
    }

    /** For a name that the user chose. */
    Yaml get(String name) {
        Yaml entry = entries().get(name);
        return entry != null ? entry : new Yaml(file, problems, name, line, null);
    }

    Yaml or(Yaml fallback) {
        return isPresent() ? this : fallback;
    }

    Yaml required(Key<?> declared, String example) {
        return required(declared.name(), example);
    }

    Yaml required(String name, String example) {
        Yaml entry = get(name);
        if (!entry.isPresent() && (isMapping() || !isPresent())) {
            entry.problem((key.isEmpty() ? "the file" : "'" + key + "'") + " needs '" + name + "', as in " + name + ": "
                    + example);
        }
        return entry;
    }

    Yaml only(Keys keys) {
        entries().values().forEach(entry -> entry.checkIsAmong(keys));
        return this;
    }

    void checkIsAmong(Keys keys) {
        List<String> known = keys.names();
        if (!known.contains(key)) {
            problem("unknown key '" + key + "'" + Suggestions.nearest(key, known));
        }
    }

    /** Those of the keys that it has. */
    List<Yaml> present(List<Key<?>> keys) {
        return keys.stream().filter(this::has).map(this::get).toList();
    }

    List<Yaml> present(Key<?>... keys) {
        return present(List.of(keys));
    }

    void refuse(String onlyFor, List<Key<?>> keys) {
        present(keys).forEach(entry -> entry.problem("'" + entry.key + "' is only for " + onlyFor));
    }

    void refuse(String onlyFor, Key<?>... keys) {
        refuse(onlyFor, List.of(keys));
    }

    Map<String, Yaml> entries() {
        if (entries == null) {
            entries = new LinkedHashMap<>();
            if (node instanceof MappingNode mapping) {
                readEntries(mapping, entries);
            } else if (isPresent()) {
                problem((key.isEmpty() ? "the file" : "'" + key + "'")
                        + " must hold keys with values, as in {name: value}");
            }
        }
        return entries;
    }

    /** A lone value is a list of one. */
    List<Yaml> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Yaml(file, problems, key, lineOf(item.getStartMark()), item))
                    .toList();
        }
        return node == null
                        || (node instanceof ScalarNode scalar
                                && scalar.isPlain()
                                && scalar.getValue().isEmpty())
                ? List.of()
                : List.of(this);
    }

    Optional<String> text() {
        return isNull() ? Optional.empty() : literal();
    }

    /** Like {@link #text}, but a bare NULL is that word. */
    Optional<String> literal() {
        if (node instanceof ScalarNode scalar) {
            return Optional.of(scalar.getValue());
        }
        if (node != null) {
            problem("'" + key + "' takes a single value here; if that is what this is, put it in quotes");
        }
        return Optional.empty();
    }

    /** Anything but a reference is a problem. */
    Optional<String> secret(String what) {
        Optional<String> text = text();
        if (text.isPresent() && !Settings.isReference(text.get())) {
            problem("a literal " + what + " is refused; write ${env:NAME} or ${file:PATH}");
        }
        return text;
    }

    <T> Optional<T> as(Function<String, T> parser) {
        return text().flatMap(text -> checked(() -> parser.apply(text)));
    }

    /** Notes here the refusal, if any, of what makes the value. */
    <T> Optional<T> checked(Supplier<T> value) {
        try {
            return Optional.of(value.get());
        } catch (UsageException e) {
            problem(key + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    <T> List<T> list(Function<String, T> parser) {
        return items().stream().flatMap(item -> item.as(parser).stream()).toList();
    }

    /** Whether it is written without quotes. */
    boolean isBare() {
        return node instanceof ScalarNode scalar && scalar.isPlain();
    }

    /** What is written without quotes may be a number, true, false or null. */
    JsonNode json() {
        return json(new AtomicInteger());
    }

    private JsonNode json(AtomicInteger values) {
        JsonNodeFactory json = JsonNodeFactory.instance;
        // Aliases can repeat one another without end.
        if (values.incrementAndGet() > MOST_JSON_VALUES) {
            throw new UsageException("it has more than " + MOST_JSON_VALUES + " values");
        }
        if (isMapping()) {
            ObjectNode object = json.objectNode();
            entries().forEach((name, value) -> object.set(name, value.json(values)));
            return object;
        }
        if (node instanceof SequenceNode) {
            return json.arrayNode()
                    .addAll(items().stream().map(item -> item.json(values)).toList());
        }
        return text().map(text -> isBare() && text.matches("true|false")
                        ? json.booleanNode(Boolean.parseBoolean(text))
                        : isBare() && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")
                                ? DecimalNode.valueOf(new BigDecimal(text))
                                : (JsonNode) json.textNode(text))
                .orElse(json.nullNode());
    }

    /** The content without its layout or comments, down to a depth that no definition passes. */
    String canonical() {
        return canonical(3);
    }

    private String canonical(int depth) {
        if (node instanceof ScalarNode scalar) {
            return Json.write(scalar.getValue());
        }
        Stream<Yaml> children =
                depth == 0 ? Stream.empty() : isMapping() ? entries().values().stream() : items().stream();
        return children.map(child -> Json.write(child.key) + ":" + child.canonical(depth - 1))
                .collect(joining(",", "{", "}"));
    }

    private boolean isNull() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && Set.of("", "~", "null").contains(scalar.getValue());
    }

    private void readEntries(MappingNode mapping, Map<String, Yaml> into) {
        Yaml previous = null;
        for (NodeTuple tuple : mapping.getValue()) {
            int at = lineOf(tuple.getKeyNode().getStartMark());
            String name = new Yaml(file, problems, key, at, tuple.getKeyNode())
                    .literal()
                    .orElse("");
            Yaml entry = new Yaml(file, problems, name, at, tuple.getValueNode());
            if (previous != null
                    && !entry.isPresent()
                    && previous.node instanceof ScalarNode half
                    && END_OF_SPLIT_TYPE.matcher(name).matches()) {
                String whole = half.getValue() + "," + name;
                entry.problem("YAML splits " + whole + " at its comma inside { }; quote the type: \"" + whole + "\"");
                // Read on with what was meant, so that the one slip is reported once.
                into.put(
                        previous.key,
                        new Yaml(
                                file,
                                problems,
                                previous.key,
                                at,
                                new ScalarNode(half.getTag(), whole, half.getScalarStyle())));
            } else if (into.putIfAbsent(name, entry) != null) {
                entry.problem("'" + name + "' is given twice");
            }
            previous = entry;
        }
    }

    private static int lineOf(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(1);
    }
}
