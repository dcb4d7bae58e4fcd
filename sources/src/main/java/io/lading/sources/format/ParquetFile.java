package io.lading.sources.format;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Contents;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file's footer, and the bytes that it points to. */
final class ParquetFile implements AutoCloseable {
    private static final int LARGEST_FOOTER_BYTES = 32 * 1024 * 1024;
    /** The footer's length, and PAR1. */
    private static final int TAIL_BYTES = 8;

    private final String name;
    private final FileChannel copy;
    private final FileMetaData footer;
    private final MessageType schema;

    /** @param pinned null if any content will do */
    ParquetFile(Contents store, String name, @Nullable SourcePart pinned) {
        this.name = name;
        try (FileContent content = new FileContent(store, name)) {
            this.copy = content.seekableCopy(pinned);
        }
        try {
            this.footer = readFooter();
            // The statistics of the row groups are of no use here, and some writers get them wrong.
            this.schema = new ParquetMetadataConverter()
                    .fromParquetMetadata(new FileMetaData(footer.getVersion(), footer.getSchema(), 0, List.of()))
                    .getFileMetaData()
                    .getSchema();
        } catch (IOException | RuntimeException | StackOverflowError e) {
            close();
            throw damaged(e);
        }
    }

    String name() {
        return name;
    }

    MessageType schema() {
        return schema;
    }

    @Nullable
    String writer() {
        return footer.getCreated_by();
    }

    List<RowGroup> rowGroups() {
        return footer.getRow_groups();
    }

    /** To the file's end. Several may be open at once. */
    InputStream bytesFrom(long offset) throws IOException {
        return new BufferedInputStream(new BoundedSeekableByteChannelInputStream(offset, copy.size() - offset, copy));
    }

    LadingException refusal(String words) {
        return new LadingException(ErrorCode.SOURCE_MALFORMED, name + " " + words);
    }

    /** The library's own words may quote a value. */
    LadingException damaged(Throwable cause) {
        LadingException known = ExceptionUtils.throwableOfType(cause, LadingException.class);
        return known != null
                ? known
                : new LadingException(
                        ErrorCode.SOURCE_MALFORMED,
                        name + " is damaged, or uses a part of Parquet that Lading cannot read ("
                                + ExceptionUtils.getRootCause(cause).getClass().getSimpleName()
                                + "). Ask for it again.",
                        cause);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(copy);
    }

    private FileMetaData readFooter() throws IOException {
        long end = copy.size() - TAIL_BYTES;
        byte[] tail = end < 0 ? new byte[TAIL_BYTES] : bytesFrom(end).readNBytes(TAIL_BYTES);
        String mark = new String(tail, Integer.BYTES, Integer.BYTES, StandardCharsets.ISO_8859_1);
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (mark.equals("PARE")) {
            throw encrypted();
        }
        if (!mark.equals("PAR1") || length < 0 || length > end) {
            throw refusal("is cut short, or is no Parquet file. It can be loaded when it is whole.");
        }
        if (length > LARGEST_FOOTER_BYTES) {
            throw refusal(
                    "has a footer that is over the limit of 32 MB. Have it written with larger row groups, or as several files.");
        }
        FileMetaData read = Util.readFileMetaData(bytesFrom(end - length), LARGEST_FOOTER_BYTES);
        if (read.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        return read;
    }

    private LadingException encrypted() {
        return refusal("is encrypted. Decrypt it first, as with a command step.");
    }
}
