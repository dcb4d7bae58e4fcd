package io.lading.sources.blob;

import java.io.IOException;
import java.io.InputStream;

/** All that a format needs of a store. */
@FunctionalInterface
public interface Contents {
    InputStream open(String name) throws IOException;
}
