package io.lading.common.database;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database.
 *
 * @param origin where the user sets this, for messages
 */
public record Login(
        String url, @Nullable String user, @Nullable String password, String origin) {
    private static final Pattern SERVER = Pattern.compile("^jdbc:\\w+://(?:[^;/?]*@)?([^;?]*)");

    /** The server's address alone, since the rest of a URL may hold a secret. */
    public String server() {
        Matcher server = SERVER.matcher(url);
        return server.find() ? server.group(1) : "the server";
    }

    /** As far as their URLs tell. */
    public boolean sharesServerWith(Login other) {
        return address().equals(other.address());
    }

    private String address() {
        return server().toLowerCase(Locale.ROOT)
                .replaceFirst("/.*", "")
                .replaceFirst(":(1433|5432)$", "")
                .replaceFirst("^localhost\\b", "127.0.0.1");
    }

    /** A driver's message names the host in ways of its own. */
    public String withoutAddress(String text) {
        return Pattern.compile("(?:^|,)(\\[[^]]*]|[^,:/\\\\]+)")
                .matcher(server())
                .results()
                .map(host -> Pattern.quote(host.group(1)))
                .reduce(text, (rest, host) -> rest.replaceAll("(?<![\\w.-])" + host + "(?![\\w-])", "the server"));
    }

    @Override
    public String toString() {
        return server();
    }
}
