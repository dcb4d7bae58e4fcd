package io.lading.sources.format;

import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Unpacks pages, without Hadoop's codecs and without native code. For one thread. */
final class ParquetCodecs {
    private final Decompressor snappy = new SnappyDecompressor();
    private final Decompressor zstd = new ZstdDecompressor();
    private final Decompressor lz4 = new Lz4Decompressor();

    /** Never to more than the size. */
    byte[] unpack(CompressionCodec codec, byte[] packed, int size) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return size == 0 ? new byte[0] : packed;
        }
        return switch (codec) {
            case SNAPPY -> block(snappy, packed, size);
            case ZSTD -> block(zstd, packed, size);
            case LZ4_RAW -> block(lz4, packed, size);
            case LZ4 -> framed(packed, size).orElseGet(() -> block(lz4, packed, size));
            case GZIP ->
                IOUtils.toByteArray(new GzipCompressorInputStream(new ByteArrayInputStream(packed), true), size);
            case BROTLI -> IOUtils.toByteArray(new BrotliInputStream(new ByteArrayInputStream(packed)), size);
            default -> throw new UnsupportedEncodingException(codec.name());
        };
    }

    private static byte[] block(Decompressor codec, byte[] packed, int size) {
        byte[] page = new byte[size];
        if (codec.decompress(packed, 0, packed.length, page, 0, size) != size) {
            throw new MalformedInputException(packed.length);
        }
        return page;
    }

    /** Under the one name LZ4, Hadoop writes blocks that begin with their two sizes, and others wrote one bare block. */
    private Optional<byte[]> framed(byte[] packed, int size) {
        ByteBuffer frames = ByteBuffer.wrap(packed);
        byte[] page = new byte[size];
        int filled = 0;
        while (frames.remaining() >= 2 * Integer.BYTES) {
            int plain = frames.getInt();
            int length = frames.getInt();
            if (plain < 0 || plain > size - filled || length < 0 || length > frames.remaining()) {
                return Optional.empty();
            }
            filled += lz4.decompress(packed, frames.position(), length, page, filled, plain);
            frames.position(frames.position() + length);
        }
        return filled == size ? Optional.of(page) : Optional.empty();
    }
}
