package io.lading.common.http;

import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Java does not know by itself. */
public final class Proxies extends ProxySelector {
    private final Settings settings;

    public Proxies(Settings settings) {
        this.settings = settings;
    }

    @Override
    public List<Proxy> select(URI url) {
        Optional<String> proxy = setting(url.getScheme() + "_proxy");
        if (proxy.isEmpty()) {
            return ProxySelector.getDefault().select(url);
        }
        return List.of(
                isExempt(url.getHost().toLowerCase(Locale.ROOT))
                        ? Proxy.NO_PROXY
                        : new Proxy(Proxy.Type.HTTP, address(proxy.get())));
    }

    @Override
    public void connectFailed(URI url, SocketAddress address, IOException failure) {}

    /** This machine's own addresses would mean the proxy's. */
    private boolean isExempt(String host) {
        return host.matches("localhost|127(\\.\\d+){3}|\\[::1]")
                || Stream.of(setting("no_proxy")
                                .orElse("")
                                .toLowerCase(Locale.ROOT)
                                .split("[,\\s]+", -1))
                        .map(entry -> entry.replaceFirst("^\\*?\\.", "").replaceFirst(":\\d+$", ""))
                        .anyMatch(entry -> entry.equals("*") || host.equals(entry) || host.endsWith("." + entry));
    }

    private static InetSocketAddress address(String proxy) {
        Matcher form =
                Pattern.compile("(?:http://)?([\\w.-]+)(?::(\\d{1,5}))?/?").matcher(proxy);
        if (!form.matches()) {
            throw new UsageException("HTTPS_PROXY and HTTP_PROXY take the form http://HOST:PORT, without a login.");
        }
        return InetSocketAddress.createUnresolved(
                form.group(1), form.group(2) == null ? 80 : Integer.parseInt(form.group(2)));
    }

    private Optional<String> setting(String name) {
        return settings.get(name.toLowerCase(Locale.ROOT)).or(() -> settings.get(name.toUpperCase(Locale.ROOT)));
    }
}
