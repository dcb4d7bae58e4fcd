package io.lading.sources.blob;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** A file's bytes from a server, which fails if they end too soon. Not every client notices that by itself. */
final class Download extends ProxyInputStream {
    private final String name;
    private final Runnable release;
    private long left;

    /** @param release is run in the place of closing the bytes */
    Download(String name, InputStream bytes, long size, Runnable release) {
        super(bytes);
        this.name = name;
        this.left = size;
        this.release = release;
    }

    @Override
    protected void afterRead(int count) {
        left -= Math.max(0, count);
        if (count < 0 && left > 0) {
            throw BlobStore.interrupted(name, new EOFException("the download ended " + left + " bytes early"));
        }
    }

    @Override
    protected void handleIOException(IOException e) {
        throw BlobStore.interrupted(name, e);
    }

    @Override
    public void close() {
        release.run();
    }
}
