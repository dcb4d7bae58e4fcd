package io.lading.sources.files;

import io.lading.sources.blob.Contents;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Any name opens the first bytes of one file. So a format reads an archived file under its old name, or an earlier state of a grown one. */
record PartView(Contents store, String location, long bytes) implements Contents {
    @Override
    public InputStream open(String name) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(store.open(location))
                .setMaxCount(bytes)
                .get();
    }
}
