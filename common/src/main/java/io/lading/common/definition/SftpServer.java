package io.lading.common.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An SFTP server, as lading.yaml declares it. Any text may hold references.
 *
 * @param key the text of a private key
 * @param hostKeys fingerprints or public keys, of which the server has to prove one
 */
public record SftpServer(
        String name,
        String url,
        String user,
        @Nullable String password,
        @Nullable String key,
        @Nullable String passphrase,
        List<String> hostKeys) {}
