package io.lading.common.convert;

import io.lading.common.definition.Bundle;
import io.lading.common.definition.Load;
import io.lading.common.definition.yaml.ProjectReader;
import java.time.ZoneId;
import java.util.Map;

final class Converters {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    private Converters() {}

    /** For a column as a pipeline's file declares it. */
    static ValueConverter converter(String column) {
        return converter(column, "{files: a}", new Capacity(7, false, true, false));
    }

    static ValueConverter converter(String column, String from, Capacity capacity) {
        String yaml = "pipeline: p\nloads:\n  l:\n    from: " + from
                + "\n    into: {table: t, mode: append}\n    columns:\n      c: " + column;
        Load load = ProjectReader.read(Bundle.of("p", Map.of("p", yaml), null))
                .pipeline()
                .loads()
                .get(0);
        return new ValueConverter(load, load.columns().get(0), ZONE, capacity);
    }
}
