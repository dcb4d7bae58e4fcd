package io.lading.sources.api;

import static java.util.stream.Collectors.joining;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.http.Web;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** URLs as servers really write them. */
final class Urls {
    private static final Pattern UNFIT = Pattern.compile("[^\\w.~:/?#@!$&'()*+,;=%\\[\\]-]|%(?!\\p{XDigit}{2})");
    private static final Pattern LINK = Pattern.compile("<([^>]*)>([^<]*)");
    private static final Pattern IS_NEXT = Pattern.compile("(?i);\\s*rel\\s*=\\s*(next\\b|\"([^\"]*\\s)?next[\\s\"])");

    private Urls() {}

    /** A link may be relative, and may have characters that a URL cannot. */
    static URI resolve(URI base, String link) {
        String fit = fit(link.strip());
        try {
            // Java would drop the last part of the path before a bare query.
            URI url = fit.startsWith("?")
                    ? URI.create(StringUtils.substringBefore(base.toString(), '?') + fit)
                    : base.resolve(fit);
            return Web.request(url.toString()).build().uri();
        } catch (IllegalArgumentException | UsageException e) {
            throw new LadingException(
                    ErrorCode.SOURCE_MALFORMED,
                    base.getHost() + " leads on by something that is no http or https URL. Check 'paging'.");
        }
    }

    static String fit(String text) {
        return UNFIT.matcher(text).replaceAll(found -> Web.encode(found.group()));
    }

    /** With this parameter, in the place of any of its name. */
    static URI with(URI url, String name, String value) {
        String query = Stream.concat(
                        Stream.ofNullable(url.getRawQuery())
                                .flatMap(given -> Stream.of(given.split("&", -1)))
                                .filter(pair -> !pair.isEmpty()
                                        && !spellings(StringUtils.substringBefore(pair, '='))
                                                .contains(name)),
                        Stream.of(Web.form(Map.of(name, value))))
                .collect(joining("&"));
        return URI.create(url.toString().replaceFirst("[?#].*", "") + "?" + query);
    }

    /** What it may stand for, since a plus may be a space or itself. */
    static List<String> spellings(String encoded) {
        return Stream.of(encoded, encoded.replace("+", "%2B"))
                .map(each -> URLDecoder.decode(fit(each), StandardCharsets.UTF_8))
                .toList();
    }

    static Optional<String> nextLink(HttpHeaders headers) {
        return headers.allValues("Link").stream()
                .flatMap(value -> LINK.matcher(value).results())
                .filter(link -> IS_NEXT.matcher(link.group(2)).find())
                .map(link -> link.group(1))
                .findFirst();
    }

    static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    }
}
