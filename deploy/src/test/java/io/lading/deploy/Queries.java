package io.lading.deploy;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.lading.engine.support.Io;
import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The PromQL of the dashboard and of the alert rules. */
final class Queries {
    private static final Pattern SELECTOR = Pattern.compile("\\b((?:lading|jvm)_\\w+)(?:\\{([^}]*)})?");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"");

    private Queries() {}

    static List<String> ofDashboard() {
        return in("grafana/dashboard.json");
    }

    /** Each metric that they name, and each label that they match exactly, as a pattern for a line of /metrics. */
    static Set<String> neededLines() {
        Set<String> lines = new TreeSet<>();
        Stream.concat(ofDashboard().stream(), in("prometheus/alerts.yml").stream())
                .flatMap(query -> SELECTOR.matcher(query).results())
                .forEach(selector -> {
                    lines.add("(?m)^" + selector.group(1) + "[{ ]");
                    LABEL.matcher(String.valueOf(selector.group(2)))
                            .results()
                            .forEach(label ->
                                    lines.add("(?m)^" + selector.group(1) + "\\{.*\\b" + label.group(1) + "="));
                });
        return lines;
    }

    private static List<String> in(String file) {
        return Io.get(() -> new YAMLMapper().readTree(new File(file))).findValuesAsText("expr");
    }
}
