package io.lading.sources.format;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourcePart;
import io.lading.common.text.Sha256;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.Contents;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.utils.InputStreamStatistics;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** One reading of a file, which hashes the bytes as they pass. */
public final class FileContent implements AutoCloseable {
    /** Past this, a row is taken for what follows an unclosed quote or a wrong row end. */
    static final int LONGEST_ROW_CHARS = 4 * 1024 * 1024;

    private final Contents store;
    private final String name;
    private final DigestInputStream stored;

    public FileContent(Contents store, String name) {
        this.store = store;
        this.name = name;
        try {
            this.stored = new DigestInputStream(heeding(store, store.open(name)), Sha256.digest());
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }

    String name() {
        return name;
    }

    /** For what is read from its copy. */
    InputStream heeding(InputStream bytes) {
        return heeding(store, bytes);
    }

    private static InputStream heeding(Contents store, InputStream bytes) {
        return new ProxyInputStream(bytes) {
            @Override
            protected void beforeRead(int count) {
                store.checkNotCancelled();
            }
        };
    }

    InputStream bytes() throws IOException {
        InputStream bytes = new BufferedInputStream(CloseShieldInputStream.wrap(stored));
        // The JDK's own stream may stop between two members, and so lose rows without a word.
        return name.toLowerCase(Locale.ROOT).endsWith(".gz") ? new GzipCompressorInputStream(bytes, true) : bytes;
    }

    /** Unpacked. The caller deletes it. */
    Path temporaryCopy() {
        Path copy = null;
        try {
            copy = Files.createTempFile("lading", null);
            try (OutputStream out = Files.newOutputStream(copy)) {
                InputStream unpacked = bytes();
                for (long total = 0, some = 1; some > 0; total += some) {
                    if (unpacked instanceof InputStreamStatistics packed
                            && total > Expansion.mostBytes(packed.getCompressedCount())) {
                        throw Expansion.refusal(name);
                    }
                    some = IOUtils.copyLarge(unpacked, out, 0, FileUtils.ONE_MB);
                }
            }
            return copy;
        } catch (IOException | RuntimeException e) {
            FileUtils.deleteQuietly(copy == null ? null : copy.toFile());
            throw BlobStore.cannotRead(name, e);
        }
    }

    /**
     * A copy that can be read from any place, and that goes when it is closed.
     *
     * @param pinned null if any content will do
     */
    FileChannel seekableCopy(@Nullable SourcePart pinned) {
        Path copy = temporaryCopy();
        try {
            if (pinned != null) {
                requireUnchanged(pinned);
            }
            return FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException | RuntimeException e) {
            FileUtils.deleteQuietly(copy.toFile());
            throw BlobStore.cannotRead(name, e);
        }
    }

    BufferedReader text(Charset encoding) {
        try {
            BOMInputStream bytes = BOMInputStream.builder()
                    .setInputStream(OtherFormats.refuse(name, new BufferedInputStream(bytes())))
                    .setInclude(true)
                    .get();
            if (bytes.hasBOM() && !encoding.equals(StandardCharsets.UTF_8)) {
                throw new CharacterCodingException();
            }
            BufferedReader text = new BufferedReader(new InputStreamReader(bytes, encoding.newDecoder()));
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            throw explain(e, encoding);
        }
    }

    LadingException explain(IOException error, Charset encoding) {
        return error instanceof CharacterCodingException
                ? new LadingException(
                        ErrorCode.SOURCE_MALFORMED,
                        name + " is not " + encoding.name()
                                + " text. Give its 'encoding', such as windows-1252 or utf-16 (to lading init, as --encoding), or save it as UTF-8.",
                        error)
                : BlobStore.cannotRead(name, error);
    }

    /** Of the whole file, whatever has been read of it. */
    public String sha256() {
        try {
            return hashToEnd(stored);
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }

    public String unpackedSha256() {
        try (DigestInputStream unpacked = new DigestInputStream(bytes(), Sha256.digest())) {
            return hashToEnd(unpacked);
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }

    public void requireUnchanged(SourcePart pinned) {
        // A member of an archive has no hash of its own, and is read to its end for the sake of its checksum.
        if (!sha256().equals(pinned.sha256()) && !pinned.sha256().isEmpty()) {
            throw new LadingException(
                    ErrorCode.SOURCE_CHANGED,
                    name
                            + " has changed since the load chose it. Deliver a file under a temporary name, or use 'ready' or 'settle'.");
        }
    }

    @Override
    public void close() {
        try {
            stored.close();
        } catch (IOException e) {
            throw BlobStore.cannotRead(name, e);
        }
    }

    private static String hashToEnd(DigestInputStream bytes) throws IOException {
        bytes.transferTo(OutputStream.nullOutputStream());
        return HexFormat.of().formatHex(bytes.getMessageDigest().digest());
    }
}
