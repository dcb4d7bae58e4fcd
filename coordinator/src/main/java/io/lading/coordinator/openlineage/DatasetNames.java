package io.lading.coordinator.openlineage;

import io.lading.common.connection.Connections;
import io.lading.common.connection.Dialects;
import io.lading.common.database.Login;
import io.lading.common.definition.Resources;
import io.lading.common.lineage.Dataset;
import io.lading.common.settings.Settings;
import io.openlineage.client.utils.DatasetIdentifier;
import io.openlineage.client.utils.jdbc.JdbcDatasetUtils;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Names datasets by OpenLineage's conventions, so that other tools' events meet Lading's. */
final class DatasetNames {
    private static final Pattern BUCKET = Pattern.compile("(\\w+://[^/]+)/(.*)");
    private final Function<String, Login> findLogin;
    private final Path folder;
    private final Map<String, String> namespaces;
    private final Map<String, Login> logins = new HashMap<>();

    DatasetNames(Resources resources, Path folder, Settings settings, Map<String, String> namespaces) {
        this.namespaces = namespaces;
        this.findLogin = connection -> Connections.login(connection, resources, folder, settings);
        this.folder = folder;
    }

    DatasetIdentifier of(Dataset dataset) {
        if (dataset.connection().equals(Dataset.FILES)) {
            Matcher bucket = BUCKET.matcher(dataset.name());
            return bucket.matches()
                    ? new DatasetIdentifier(bucket.group(2), bucket.group(1))
                    : new DatasetIdentifier(
                            dataset.name().startsWith("/") ? dataset.name() : folder + "/" + dataset.name(), "file");
        }
        Login login = logins.computeIfAbsent(dataset.connection(), findLogin);
        DatasetIdentifier table = JdbcDatasetUtils.getDatasetIdentifier(
                login.url(),
                dataset.name().contains(".")
                        ? dataset.name()
                        : Dialects.forLogin(login).usualSchema() + "." + dataset.name(),
                new Properties());
        return new DatasetIdentifier(
                table.getName(), namespaces.getOrDefault(dataset.connection(), conventional(table.getNamespace())));
    }

    /** The Java client spells SQL Server as the conventions spell Synapse, and leaves out its usual port. */
    private static String conventional(String namespace) {
        String server = StringUtils.substringAfter(namespace, "sqlserver://");
        return server.isEmpty() ? namespace : "mssql://" + server + (server.matches(".*(:\\d+|/.*)") ? "" : ":1433");
    }
}
