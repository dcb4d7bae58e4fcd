package io.lading.sources.blob;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import io.lading.common.definition.Resources;
import io.lading.common.text.Sha256;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** The keys that lading.yaml gives a server. It learns no others. */
final class KnownHostKeys implements HostKeyRepository {
    private final List<String> known;
    private final List<String> refused = new ArrayList<>();

    /** @param known each holds a fingerprint or a public key, as OpenSSH's tools print them */
    KnownHostKeys(List<String> known) {
        this.known = known;
    }

    /** The fingerprints of those that the server has shown in vain. */
    List<String> refused() {
        return refused;
    }

    @Override
    public int check(String host, byte[] key) {
        String fingerprint = "SHA256:"
                + Base64.getEncoder()
                        .withoutPadding()
                        .encodeToString(Sha256.digest().digest(key));
        List<String> words = known.stream()
                .flatMap(line -> Stream.of(line.split("\\s+", -1)))
                .toList();
        if (words.contains(fingerprint)
                || words.contains(fingerprint + "=")
                || words.contains(Base64.getEncoder().encodeToString(key))) {
            return OK;
        }
        refused.add(fingerprint);
        return NOT_INCLUDED;
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}

    @Override
    public String getKnownHostsRepositoryID() {
        return Resources.FILE;
    }

    @Override
    public HostKey[] getHostKey() {
        return new HostKey[0];
    }

    @Override
    public HostKey[] getHostKey(String host, String type) {
        return getHostKey();
    }
}
