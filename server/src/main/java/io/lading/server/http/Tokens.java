package io.lading.server.http;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.error.UsageException;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.lang3.StringUtils;

/** The tokens in the settings, and the page's sessions. A session is signed with its token, so any coordinator knows it, and it ends when the token changes. */
final class Tokens {
    static final Duration SESSION = Duration.ofHours(12);
    private static final Pattern SETTING = Pattern.compile("LADING_(VIEWER|OPERATOR)_TOKEN(?:_(\\w{1,100}))?");
    private static final Pattern FORM = Pattern.compile("[!-~]{16,}");
    private static final String SIGNATURE = "HmacSHA256";

    private final Map<String, Caller> callers = new HashMap<>();
    private final Clock clock;

    Tokens(Settings settings, Path folder, Clock clock) {
        this.clock = clock;
        settings.names().stream().map(SETTING::matcher).filter(Matcher::matches).forEach(setting -> {
            String token = Secrets.remember(
                    settings.resolve(settings.get(setting.group()).orElseThrow(), folder)
                            .strip());
            if (!FORM.matcher(token).matches()) {
                throw new UsageException(setting.group()
                        + " needs 16 characters or more, in ASCII without spaces. Make one with: openssl rand -hex 24");
            }
            Caller caller = new Caller(
                    requireNonNullElse(setting.group(2), setting.group(1)).toLowerCase(Locale.ROOT) + " (web)",
                    Caller.Role.valueOf(setting.group(1)));
            if (callers.put(token, caller) != null) {
                throw new UsageException(setting.group() + " is the same as another token. Give each its own.");
            }
        });
    }

    boolean isEmpty() {
        return callers.isEmpty();
    }

    Optional<Caller> ofToken(String given) {
        return find(given, token -> token);
    }

    Optional<Caller> ofSession(String given) {
        String end = StringUtils.substringBefore(given, ".");
        return end.matches("\\d{1,12}") && Long.parseLong(end) > clock.instant().getEpochSecond()
                ? find(given, token -> sign(token, end))
                : Optional.empty();
    }

    String newSession(String token) {
        return sign(token, String.valueOf(clock.instant().plus(SESSION).getEpochSecond()));
    }

    private Optional<Caller> find(String given, UnaryOperator<String> expected) {
        return callers.entrySet().stream()
                .filter(each -> MessageDigest.isEqual(bytes(given), bytes(expected.apply(each.getKey()))))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static String sign(String token, String end) {
        try {
            Mac mac = Mac.getInstance(SIGNATURE);
            mac.init(new SecretKeySpec(bytes(token), SIGNATURE));
            return end + "." + HexFormat.of().formatHex(mac.doFinal(bytes(end)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
