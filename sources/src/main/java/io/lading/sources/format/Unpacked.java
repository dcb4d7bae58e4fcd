package io.lading.sources.format;

import io.lading.common.definition.FileSource;
import io.lading.common.text.Sha256;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.Contents;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a gzip file or a zip archive holds, whenever and however it was packed. An archive's members count one after another.
 *
 * @param content its size and its hash; null if it is a CSV file of one line, which may be only a header
 * @param beginsWithEarlier whether it has all of the earlier content, and more
 */
public record Unpacked(@Nullable String content, boolean beginsWithEarlier) {
    public static boolean isPacked(String name) {
        return ZipMembers.isArchive(name) || name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** With the content of an earlier one, if there is any. */
    public static Unpacked of(Contents store, String name, FileSource source, @Nullable String earlier) {
        Tally tally = new Tally(earlier == null ? 0 : Long.parseLong(StringUtils.substringBefore(earlier, ' ')));
        if (ZipMembers.isArchive(name)) {
            try (ZipMembers archive = new ZipMembers(store, name, null, source)) {
                archive.names().forEach(member -> tally.add(archive, member, source));
            }
        } else {
            tally.add(store, name, source);
        }
        return new Unpacked(
                tally.lineEnds == 1 && tally.endsLine && tally.isDelimited ? null : tally.size + " " + hex(tally.all),
                tally.size > tally.startSize && (tally.startSize + " " + hex(tally.start)).equals(earlier));
    }

    private static String hex(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    private static final class Tally {
        private final MessageDigest all = Sha256.digest();
        private final MessageDigest start = Sha256.digest();
        private final long startSize;
        private long size;
        private long lineEnds;
        private boolean endsLine;
        private boolean isDelimited = true;

        Tally(long startSize) {
            this.startSize = startSize;
        }

        void add(Contents store, String name, FileSource source) {
            isDelimited &= source.formatOf(name).isLaidOut() && source.header();
            byte[] some = new byte[64 * 1024];
            try (FileContent content = new FileContent(store, name);
                    InputStream bytes = content.bytes()) {
                for (int count = bytes.read(some); count >= 0; count = bytes.read(some)) {
                    all.update(some, 0, count);
                    start.update(some, 0, (int) Math.max(0, Math.min(count, startSize - size)));
                    size += count;
                    for (int i = 0; i < count; i++) {
                        endsLine = some[i] == '\n';
                        lineEnds += endsLine ? 1 : 0;
                    }
                }
            } catch (IOException e) {
                throw BlobStore.cannotRead(name, e);
            }
        }
    }
}
