package io.lading.cli.output;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import io.lading.common.settings.Secrets;
import io.lading.common.settings.Settings;
import io.lading.common.text.Json;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/** Writes a log event as one line of text or of JSON, with no secret in it. */
public final class LogLines extends LayoutBase<ILoggingEvent> {
    private static final Set<String> NUMBERS = Set.of("run", "attempt");
    private static volatile boolean json = "json".equals(System.getenv("LADING_LOG_FORMAT"));

    /** For a process that serves until it is stopped. */
    public static void serve(Settings settings, boolean jsonByDefault) {
        json = settings.logsJson(jsonByDefault);
        if (settings.get("LADING_LOG_LEVEL").isEmpty()
                && LoggerFactory.getLogger("io.lading") instanceof ch.qos.logback.classic.Logger logger) {
            logger.setLevel(Level.INFO);
        }
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        String time = event.getInstant().truncatedTo(ChronoUnit.MILLIS).toString();
        String logger = event.getLoggerName().substring(event.getLoggerName().lastIndexOf('.') + 1);
        String message = Secrets.redact(event.getFormattedMessage());
        String trace = event.getThrowableProxy() == null
                ? ""
                : Secrets.redact(ThrowableProxyUtil.asString(event.getThrowableProxy()));
        if (!json) {
            return "%s %-5s %s: %s%n%s".formatted(time, event.getLevel(), logger, Printable.line(message), trace);
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("time", time);
        fields.put("level", event.getLevel().toString());
        fields.put("logger", logger);
        new TreeMap<>(event.getMDCPropertyMap())
                .forEach((name, value) -> fields.put(name, NUMBERS.contains(name) ? Long.valueOf(value) : value));
        Optional.ofNullable(event.getKeyValuePairs())
                .ifPresent(pairs -> pairs.forEach(pair -> fields.put(pair.key, pair.value)));
        fields.put("message", message);
        if (!trace.isEmpty()) {
            fields.put("stack_trace", trace);
        }
        return Json.write(fields) + System.lineSeparator();
    }
}
