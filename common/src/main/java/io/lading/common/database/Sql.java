package io.lading.common.database;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A piece of SQL with its bound values. A template's {holes} are filled by {@link #with}: other SQL is spliced in, and
 * any other value is bound. What has been spliced in is never read for holes, so users' text cannot become one.
 */
public final class Sql {
    public static final Sql EMPTY = new Sql(List.of());

    private static final Pattern HOLE = Pattern.compile("\\{([a-z_]+)}");

    private static final int ROWS_PER_FETCH = 1000;
    private static final int WIDE_ROWS_PER_FETCH = 8;

    private sealed interface Part {}

    private record Text(String text) implements Part {}

    private record Value(Object value) implements Part {}

    private record Hole(String name) implements Part {}

    private record Often() implements Part {}

    private record Wide() implements Part {}

    private final List<Part> parts;

    private Sql(List<Part> parts) {
        this.parts = parts;
    }

    public static Sql text(String text) {
        return new Sql(List.of(new Text(text)));
    }

    /** A number written into the statement, so that the optimizer plans for it. */
    public static Sql number(long number) {
        return text(Long.toString(number));
    }

    public static Sql value(@Nullable Object value) {
        if (value == null) {
            return text("NULL");
        }
        return value instanceof Sql sql
                ? sql
                : new Sql(List.of(new Value(value instanceof Enum<?> constant ? constant.name() : value)));
    }

    public static Sql template(String template) {
        if (template.indexOf('{') < 0) {
            return text(template);
        }
        List<Part> parts = new ArrayList<>();
        Matcher hole = HOLE.matcher(template);
        int end = 0;
        while (hole.find()) {
            parts.add(new Text(template.substring(end, hole.start())));
            parts.add(new Hole(hole.group(1)));
            end = hole.end();
        }
        parts.add(new Text(template.substring(end)));
        return new Sql(parts);
    }

    /** A short piece whose {} marks take the arguments in order. */
    public static Sql of(String pattern, @Nullable Object... arguments) {
        String[] texts = StringUtils.splitByWholeSeparatorPreserveAllTokens(pattern, "{}");
        if (texts.length != arguments.length + 1) {
            throw new IllegalArgumentException(pattern + " does not take " + arguments.length + " arguments");
        }
        List<Part> parts = new ArrayList<>(template(texts[0]).parts);
        for (int i = 0; i < arguments.length; i++) {
            parts.addAll(value(arguments[i]).parts);
            parts.addAll(template(texts[i + 1]).parts);
        }
        return new Sql(parts);
    }

    public static Sql join(String separator, List<Sql> pieces) {
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            if (i > 0) {
                parts.add(new Text(separator));
            }
            parts.addAll(pieces.get(i).parts);
        }
        return new Sql(parts);
    }

    public static <T> Sql join(String separator, Collection<T> items, Function<T, Sql> piece) {
        return join(separator, items.stream().map(piece).toList());
    }

    public Sql with(String name, @Nullable Object value) {
        List<Part> filled = new ArrayList<>(parts.size());
        for (Part part : parts) {
            if (part instanceof Hole hole && hole.name().equals(name)) {
                filled.addAll(value(value).parts);
            } else {
                filled.add(part);
            }
        }
        return new Sql(filled);
    }

    /** Has it prepared although it binds nothing, so that the server keeps its plan. */
    public Sql often() {
        return join("", List.of(this, new Sql(List.of(new Often()))));
    }

    /** Has its rows fetched a few at a time, since each may take megabytes. */
    public Sql wide() {
        return join("", List.of(this, new Sql(List.of(new Wide()))));
    }

    int rowsPerFetch() {
        return parts.stream().anyMatch(Wide.class::isInstance) ? WIDE_ROWS_PER_FETCH : ROWS_PER_FETCH;
    }

    boolean isPrepared() {
        return parts.stream().anyMatch(part -> part instanceof Value || part instanceof Often);
    }

    /** The statement as JDBC takes it. */
    public String render() {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof Hole hole) {
                throw new IllegalStateException("{" + hole.name() + "} is not filled after: " + text);
            }
            text.append(part instanceof Text piece ? piece.text() : part instanceof Value ? "?" : "");
        }
        return text.toString();
    }

    public List<Object> values() {
        return parts.stream()
                .filter(Value.class::isInstance)
                .map(part -> ((Value) part).value())
                .toList();
    }

    /** For people to read: its text, and its values in a comment. */
    public String show() {
        return values().isEmpty()
                ? render()
                : values().stream()
                        .map(value -> (value instanceof UntypedText untyped ? untyped.text() : value.toString())
                                .replaceAll("\\R", " "))
                        .collect(joining(", ", render() + "\n-- values: ", ""));
    }
}
