package io.lading.common.database;

import io.lading.common.definition.Load;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** What :NAME stands for in a run's SQL. */
public record RunParameters(RunValues values, ZoneId zone) {
    /** Users' SQL, with the run's values bound. */
    public Sql bind(Dialect dialect, String text) {
        return dialect.syntax().bind(text, this::value);
    }

    /** Empty if the run has no such name. */
    public Optional<Sql> value(String name) {
        if (name.equals("batch_id")) {
            return Optional.of(Sql.value(values.batchId()));
        }
        if (!RunValues.BUILT_IN.contains(name)) {
            return Optional.ofNullable(values.parameters().get(name)).map(text -> Sql.value(new UntypedText(text)));
        }
        Window window = values.window();
        if (window == null) {
            throw new LadingException(
                    ErrorCode.INVALID_SETUP,
                    "The SQL uses :" + name
                            + ", but the run has no window. Give the pipeline a 'window', or run it with --from and --to.");
        }
        Instant edge = name.startsWith("window_start") ? window.start() : window.end();
        return Optional.of(Sql.value(LocalDateTime.ofInstant(edge, name.endsWith("_utc") ? ZoneOffset.UTC : zone)));
    }

    /** For a load that cannot do without one. */
    public Window windowFor(Load load) {
        Window window = values.window();
        if (window == null) {
            throw load.lacksWindow();
        }
        return window;
    }
}
