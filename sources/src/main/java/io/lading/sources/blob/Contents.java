package io.lading.sources.blob;

import java.io.IOException;
import java.io.InputStream;

/** All that a format needs of a store. */
@FunctionalInterface
public interface Contents {
    InputStream open(String name) throws IOException;

    /** Throws once the step has been cancelled or has timed out. */
    default void checkNotCancelled() {}

    /** The same, for a step that may be stopped in the midst of a file. */
    default Contents heeding(Runnable check) {
        return new Contents() {
            @Override
            public InputStream open(String name) throws IOException {
                return Contents.this.open(name);
            }

            @Override
            public void checkNotCancelled() {
                check.run();
            }
        };
    }
}
