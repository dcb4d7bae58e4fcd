package io.lading.common.definition.yaml;

import io.lading.common.definition.Resources;
import io.lading.common.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads lading.yaml. */
final class ResourcesReader {
    private static final Pattern LITERAL_SECRET = Pattern.compile(
            "(?i)(password|secret|accessToken)\\s*=\\s*(?!\\$\\{(env|file):)[^;&\\s]|//[^/;@]*:[^/;@]*@");

    private ResourcesReader() {}

    static Resources read(Yaml root) {
        root.only(Keys.RESOURCES);
        Map<String, Resources.NamedConnection> connections = new HashMap<>();
        root.get("connections")
                .entries()
                .values()
                .forEach(entry -> connections.put(Names.STEP.of(entry), connection(entry.only(Keys.CONNECTION))));
        Map<String, Integer> pools = new HashMap<>();
        for (String name : root.get("pools").entries().keySet()) {
            Yaml size = root.get("pools").required(name, "2");
            pools.put(Names.STEP.of(size), size.integer(1).orElse(1));
        }
        return new Resources(connections, pools);
    }

    private static Resources.NamedConnection connection(Yaml entry) {
        String url = entry.required("url", "jdbc:sqlserver://host;databaseName=dw")
                .text()
                .orElse("");
        if (LITERAL_SECRET.matcher(url).find()) {
            entry.get("url").problem("the URL holds a literal password; use password: ${env:NAME} or ${file:PATH}");
        }
        String password = entry.get("password").text().orElse(null);
        if (password != null && !Settings.isReference(password)) {
            entry.get("password").problem("a literal password is refused; write ${env:NAME} or ${file:PATH}");
        }
        return new Resources.NamedConnection(url, entry.get("user").text().orElse(null), password);
    }
}
