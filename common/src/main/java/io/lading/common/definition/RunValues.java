package io.lading.common.definition;

import io.lading.common.database.Sql;
import io.lading.common.database.UntypedText;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one run pins, and what :NAME stands for in its SQL. */
public record RunValues(long batchId, @Nullable Window window, Map<String, String> parameters) {
    public static final Set<String> BUILT_IN =
            Set.of("batch_id", "window_start", "window_end", "window_start_utc", "window_end_utc");

    /** The bound value of a name; empty if the run has no such name. */
    public Optional<Sql> bound(String name, ZoneId zone) {
        if (name.equals("batch_id")) {
            return Optional.of(Sql.value(batchId));
        }
        if (!BUILT_IN.contains(name)) {
            return Optional.ofNullable(parameters.get(name)).map(text -> Sql.value(new UntypedText(text)));
        }
        if (window == null) {
            throw new LadingException(ErrorCode.INVALID_SETUP, "The SQL uses :" + name
                    + ", but the run has no window. Give the pipeline a 'window', or run it with --from and --to.");
        }
        Instant edge = name.startsWith("window_start") ? window.start() : window.end();
        return Optional.of(Sql.value(LocalDateTime.ofInstant(edge, name.endsWith("_utc") ? ZoneOffset.UTC : zone)));
    }
}
