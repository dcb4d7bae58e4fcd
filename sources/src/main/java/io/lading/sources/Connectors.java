package io.lading.sources;

import io.lading.common.definition.ApiSource;
import io.lading.common.definition.DatabaseSource;
import io.lading.common.definition.FileSource;
import io.lading.common.definition.Source;
import io.lading.common.source.SourceConnector;
import io.lading.common.source.SourceConnectors;
import io.lading.common.source.SourceContext;
import io.lading.sources.api.ApiConnector;
import io.lading.sources.files.FileConnector;
import io.lading.sources.jdbc.JdbcConnector;
import io.lading.sources.jdbc.SourceDialects;
import java.time.Clock;

/** The one place that names the kinds of source. */
public record Connectors(Clock clock) implements SourceConnectors {
    @Override
    public SourceConnector open(SourceContext context) {
        Source source = context.load().source();
        if (source instanceof FileSource files) {
            return new FileConnector(context, files, clock);
        }
        if (source instanceof DatabaseSource database) {
            return new JdbcConnector(context, database, dialect -> SourceDialects.of(dialect, clock));
        }
        return new ApiConnector(context, (ApiSource) source, clock);
    }
}
