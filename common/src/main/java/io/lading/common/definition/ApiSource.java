package io.lading.common.definition;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an HTTP API.
 *
 * @param body JSON whose texts are templates; null for a GET
 * @param rows the path of the array; empty if the response is one
 */
public record ApiSource(
        ApiServer server,
        Template path,
        Map<String, Template> parameters,
        @Nullable String body,
        String rows,
        ApiPaging paging,
        @Nullable Watermark watermark,
        List<String> nulls)
        implements Source {
    /** Stands in a request for how far the source has been loaded. */
    public static final String POSITION = "position";

    /**
     * A column that rises with each change.
     *
     * @param start the position of the first run; null to ask for all rows
     */
    public record Watermark(
            String column, Duration overlap, @Nullable String start) {}

    @Override
    public String label() {
        return "api://" + server.name() + "/" + path.text().replaceFirst("^/", "");
    }

    @Override
    public boolean isReplayable() {
        return false;
    }

    @Override
    public boolean needsWindow() {
        return templates().anyMatch(Template::needsWindow);
    }

    @Override
    public Optional<String> positionKind() {
        return positionColumn().map(column -> "watermark " + column + " of " + label());
    }

    @Override
    public Optional<String> positionColumn() {
        return Optional.ofNullable(watermark).map(Watermark::column);
    }

    public Optional<Column> watermarkAmong(List<Column> columns) {
        return positionColumn().flatMap(name -> columns.stream()
                .filter(column -> Column.normalize(column.header()).equals(Column.normalize(name)))
                .findFirst());
    }

    public Stream<Template> templates() {
        return Stream.of(
                        Stream.of(path),
                        parameters.values().stream(),
                        Stream.ofNullable(body).map(Template::new))
                .flatMap(some -> some);
    }
}
