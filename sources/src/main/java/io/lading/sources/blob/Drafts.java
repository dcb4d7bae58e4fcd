package io.lading.sources.blob;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Files that are written where nobody sees them, and then appear whole. A draft is known by its file's name and a token, and outlasts the
 * process that wrote it. Publishing uses it up, so whoever finds it gone knows that it need not be published again.
 */
public interface Drafts {
    /** Returns its token. Its folder is created, if the store has folders. */
    String begin(String name) throws IOException;

    /** What is written is kept for good once the stream has been closed. */
    OutputStream write(String name, String token) throws IOException;

    boolean exists(String name, String token) throws IOException;

    /** It takes the place of a file of that name. */
    void publish(String name, String token) throws IOException;

    /** If it is there. */
    void discard(String name, String token) throws IOException;

    /** Deletes a published file, if it is there. */
    void withdraw(String name) throws IOException;

    /** For stores that rename. It is hidden, and ends as no pattern's files do. */
    static String hiddenName(String name, String token) {
        int own = name.lastIndexOf('/') + 1;
        return name.substring(0, own) + ".lading-" + token + ".part";
    }
}
