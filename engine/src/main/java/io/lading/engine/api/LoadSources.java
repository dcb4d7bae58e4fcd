package io.lading.engine.api;

import io.lading.common.connection.Connections;
import io.lading.common.database.Session;
import io.lading.common.source.SourceConnectors;
import io.lading.common.source.SourceContext;
import io.lading.engine.dialect.LoadDialects;
import io.lading.engine.write.LiveKeys;
import java.nio.file.Path;

/** Opens loads' sources. */
record LoadSources(Connections connections, SourceConnectors connectors) {
    /** The source's own sessions are cancelled with this one. */
    LoadSource open(Session session, LoadRef ref) {
        Path folder = ref.run().projectFolder();
        return new LoadSource(
                connectors.open(new SourceContext(
                        ref.load(),
                        ref.parameters(),
                        folder,
                        connections.settings(),
                        ref.run().forced(),
                        name -> session.companion(
                                connections.get(name, ref.definition().resources(), folder)),
                        load -> LiveKeys.of(session, LoadDialects.of(session), load, ref.run(), ref.parameters()),
                        () -> new LoadMemory(session, ref).lastColumns(),
                        session::checkNotCancelled)),
                session,
                ref);
    }
}
