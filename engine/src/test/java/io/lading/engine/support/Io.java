package io.lading.engine.support;

import java.util.concurrent.Callable;

/** Lets a test's helpers work with files without declaring it. */
public final class Io {
    private Io() {}

    public static <T> T get(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
