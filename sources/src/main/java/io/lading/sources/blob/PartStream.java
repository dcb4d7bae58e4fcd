package io.lading.sources.blob;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.BiConsumer;

/** Hands on what is written in numbered parts, as object stores take it. There is always one. */
final class PartStream extends OutputStream {
    /** S3 takes 10,000 parts, so a file can have 160 GB. */
    private static final int PART_BYTES = 16 * 1024 * 1024;

    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final BiConsumer<Integer, byte[]> taker;
    private int parts;

    /** @param taker takes each part with its number, from 1 */
    PartStream(BiConsumer<Integer, byte[]> taker) {
        this.taker = taker;
    }

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        for (int done = 0; done < length; ) {
            int some = Math.min(length - done, PART_BYTES - buffer.size());
            buffer.write(bytes, from + done, some);
            done += some;
            if (buffer.size() == PART_BYTES) {
                handOn();
            }
        }
    }

    @Override
    public void close() {
        if (buffer.size() > 0 || parts == 0) {
            handOn();
        }
    }

    private void handOn() {
        byte[] part = buffer.toByteArray();
        buffer.reset();
        taker.accept(++parts, part);
    }
}
