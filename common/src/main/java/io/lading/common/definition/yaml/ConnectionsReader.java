package io.lading.common.definition.yaml;

import io.lading.common.definition.ApiServer;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.Resources;
import io.lading.common.definition.SftpServer;
import io.lading.common.definition.StepOptions;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the connections of lading.yaml. A URL tells an entry's kind or, if it is a reference, the entry's other keys do. */
final class ConnectionsReader {
    private static final Pattern LITERAL_SECRET = Pattern.compile(
            "(?i)(password|secret|accessToken)\\s*=\\s*(?!\\$\\{(env|file):)[^;&\\s]|//[^/;@]*:[^/;@]*@");
    private static final Pattern SECRET_HEADER =
            Pattern.compile("(?i).*(authorization|cookie|token|secret|password|key)");
    /** Java's client sets these itself. */
    private static final Pattern OWN_HEADER =
            Pattern.compile("(?i)connection|content-length|expect|host|upgrade|accept-encoding");

    private final Map<String, Resources.NamedConnection> databases = new HashMap<>();
    private final Map<String, ApiServer> apis = new HashMap<>();
    private final Map<String, SftpServer> sftpServers = new HashMap<>();

    /** It replaces an earlier one of its name. */
    void add(Yaml entry) {
        String name = Names.STEP.of(entry.only(ConnectionKeys.ALL));
        String url = entry.read(ConnectionKeys.URL).orElse("");
        Stream.of(databases, apis, sftpServers).forEach(kind -> kind.remove(name));
        if (LITERAL_SECRET.matcher(url).find()) {
            entry.get(ConnectionKeys.URL)
                    .problem("the URL holds a literal password; use password: ${env:NAME} or ${file:PATH}");
        }
        boolean isHidden = url.startsWith("${");
        boolean isApi = url.matches("(?is)https?://.*")
                || (isHidden && !entry.present(ConnectionKeys.OF_APIS.list()).isEmpty());
        boolean isSftp = url.startsWith(FilePattern.SFTP)
                || (isHidden
                        && !isApi
                        && !entry.present(ConnectionKeys.OF_SFTP.list()).isEmpty());
        entry.refuse("an API", isApi ? List.of() : ConnectionKeys.OF_APIS.list());
        entry.refuse("an SFTP server", isSftp ? List.of() : ConnectionKeys.OF_SFTP.list());
        if ((isApi || isSftp) && name.equals(StepOptions.WAREHOUSE)) {
            entry.problem("the connection 'warehouse' has to be a database");
        }
        if (isApi) {
            apis.put(name, api(name, url, entry));
        } else if (isSftp) {
            sftpServers.put(name, sftp(name, url, entry));
        } else {
            databases.put(
                    name,
                    new Resources.NamedConnection(
                            url, entry.read(ConnectionKeys.USER).orElse(null), password(entry)));
        }
    }

    Map<String, Resources.NamedConnection> databases() {
        return databases;
    }

    Map<String, ApiServer> apis() {
        return apis;
    }

    Map<String, SftpServer> sftpServers() {
        return sftpServers;
    }

    /** Null unless the path is on an SFTP server, which it names by its connection or by its host. */
    static @Nullable SftpServer serverOf(FilePattern path, Resources resources) {
        if (!path.store().equals(FilePattern.SFTP)) {
            return null;
        }
        Map<String, SftpServer> servers = resources.sftpServers();
        List<SftpServer> named = servers.containsKey(path.place())
                ? List.of(servers.get(path.place()))
                : servers.values().stream()
                        .filter(server -> server.url()
                                .matches("(?i)" + Pattern.quote(FilePattern.SFTP + path.place()) + "(:\\d+)?/?"))
                        .toList();
        if (named.size() != 1) {
            throw new UsageException(
                    "write sftp://CONNECTION/PATH, with one of the connections in lading.yaml whose url is sftp://HOST"
                            + Suggestions.nearest(path.place(), servers.keySet()));
        }
        return named.get(0);
    }

    static ApiServer.OAuthClient oauth(Yaml entry) {
        return new ApiServer.OAuthClient(
                entry.only(ConnectionKeys.OAuth.ALL)
                        .read(ConnectionKeys.OAuth.TOKEN_URL)
                        .orElse(""),
                entry.read(ConnectionKeys.OAuth.CLIENT_ID).orElse(""),
                entry.get(ConnectionKeys.OAuth.CLIENT_SECRET)
                        .secret("client secret")
                        .orElse(""),
                entry.read(ConnectionKeys.OAuth.SCOPE).orElse(null),
                entry.read(ConnectionKeys.OAuth.AUDIENCE).orElse(null));
    }

    private static @Nullable String password(Yaml entry) {
        return entry.get(ConnectionKeys.PASSWORD).secret("password").orElse(null);
    }

    private static ApiServer api(String name, String url, Yaml entry) {
        entry.refuse(
                "databases and SFTP; an API takes auth: {basic: {user: ..., password: ...}}",
                ConnectionKeys.USER,
                ConnectionKeys.PASSWORD);
        if (url.matches("(?s).*[?#].*")) {
            entry.get(ConnectionKeys.URL)
                    .problem(
                            "an API's URL has no query; give a key in 'auth', and other parameters in the load's 'params'");
        }
        Map<String, String> headers = new LinkedHashMap<>();
        entry.get(ConnectionKeys.HEADERS).entries().forEach((header, value) -> {
            String text = value.text().orElse("");
            if (SECRET_HEADER.matcher(header).matches() && !text.contains("${")) {
                value.problem("a literal " + header + " is refused; write ${env:NAME} or ${file:PATH}");
            }
            headers.put(value.checked(() -> header(header)).orElse(header), text);
        });
        return new ApiServer(
                name,
                url,
                auth(entry),
                headers,
                entry.read(ConnectionKeys.RATE).orElse(Duration.ZERO),
                entry.value(ConnectionKeys.TIMEOUT));
    }

    private static String header(String name) {
        if (!name.matches("[\\w.-]+") || OWN_HEADER.matcher(name).matches()) {
            throw new UsageException("'" + name + "' is not a header that can be set");
        }
        return name;
    }

    private static ApiServer.@Nullable Auth auth(Yaml connection) {
        Yaml auth = connection.get(ConnectionKeys.AUTH);
        if (!auth.isMapping()) {
            connection.read(ConnectionKeys.AUTH);
            return null;
        }
        if (auth.only(ConnectionKeys.Auth.ALL)
                        .present(ConnectionKeys.Auth.ALL.list())
                        .size()
                != 1) {
            auth.problem("'auth' needs exactly one of " + Key.listed(ConnectionKeys.Auth.ALL.list()));
            return null;
        }
        if (auth.has(ConnectionKeys.Auth.BEARER)) {
            return new ApiServer.Bearer(
                    auth.get(ConnectionKeys.Auth.BEARER).secret("token").orElse(""));
        }
        if (auth.has(ConnectionKeys.Auth.BASIC)) {
            Yaml basic = auth.get(ConnectionKeys.Auth.BASIC).only(ConnectionKeys.Basic.ALL);
            // Without a password, the user is the secret.
            return new ApiServer.Basic(
                    (basic.has(ConnectionKeys.Basic.PASSWORD)
                                    ? basic.read(ConnectionKeys.Basic.USER)
                                    : basic.get(ConnectionKeys.Basic.USER).secret("user without a password"))
                            .orElse(""),
                    basic.get(ConnectionKeys.Basic.PASSWORD).secret("password").orElse(""));
        }
        return auth.has(ConnectionKeys.Auth.OAUTH2)
                ? oauth(auth.get(ConnectionKeys.Auth.OAUTH2))
                : apiKey(auth.get(ConnectionKeys.Auth.API_KEY).only(ConnectionKeys.ApiKey.ALL));
    }

    private static ApiServer.ApiKey apiKey(Yaml key) {
        if (key.present(ConnectionKeys.ApiKey.HEADER, ConnectionKeys.ApiKey.PARAM)
                        .size()
                != 1) {
            key.problem("'api_key' needs either 'header' or 'param'");
        }
        return new ApiServer.ApiKey(
                key.get(ConnectionKeys.ApiKey.HEADER)
                        .as(ConnectionsReader::header)
                        .or(() -> key.read(ConnectionKeys.ApiKey.PARAM))
                        .orElse(""),
                key.has(ConnectionKeys.ApiKey.PARAM),
                key.get(ConnectionKeys.ApiKey.VALUE).secret("key").orElse(""));
    }

    private static SftpServer sftp(String name, String url, Yaml entry) {
        if (!url.contains("${") && !url.matches("sftp://[^/@?#\\s]+/?")) {
            entry.get(ConnectionKeys.URL)
                    .problem(
                            "write sftp://HOST or sftp://HOST:PORT; the user has a key of its own, and the folder belongs in 'files'");
        }
        if (entry.get(ConnectionKeys.HOST_KEY).items().isEmpty()) {
            entry.problem(
                    "an SFTP server needs its 'host_key'. Ask its owner for the SHA256 fingerprint, and compare it with: ssh-keyscan HOST | ssh-keygen -lf -");
        }
        if (entry.present(ConnectionKeys.PASSWORD, ConnectionKeys.KEY).isEmpty()) {
            entry.problem("an SFTP server needs a 'password', a 'key', or both");
        }
        return new SftpServer(
                name,
                url,
                entry.required(ConnectionKeys.USER, "etl").text().orElse(""),
                password(entry),
                entry.get(ConnectionKeys.KEY).secret("key").orElse(null),
                entry.get(ConnectionKeys.PASSPHRASE).secret("passphrase").orElse(null),
                entry.values(ConnectionKeys.HOST_KEY));
    }
}
