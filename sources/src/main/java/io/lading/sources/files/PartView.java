package io.lading.sources.files;

import io.lading.sources.blob.Blob;
import io.lading.sources.blob.BlobStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;

/** A store in which any name opens the first bytes of one file. So a format reads an archived file under its old name, or an earlier state of a grown one. */
record PartView(BlobStore store, String location, long bytes) implements BlobStore {
    @Override
    public InputStream open(String name) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(store.open(location))
                .setMaxCount(bytes)
                .get();
    }

    @Override
    public Optional<Blob> find(String name) {
        return store.find(location);
    }

    @Override
    public List<Blob> list(String folder, int depth) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean moveIfUnchanged(Blob file, String newName) {
        throw new UnsupportedOperationException();
    }
}
