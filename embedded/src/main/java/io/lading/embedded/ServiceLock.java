package io.lading.embedded;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.FileLockInterruptionException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the processes of one project share a service. The system drops a dead process's locks, so they are never stale.
 * The file's first byte is held to start or stop the service, and its second to use it.
 */
final class ServiceLock implements AutoCloseable {
    private static final long CHANGING = 0;
    private static final long USING = 1;
    private static final Duration PAUSE = Duration.ofMillis(10);

    private final FileChannel channel;
    private @Nullable FileLock use;

    /** Work on the service's files. */
    @FunctionalInterface
    interface Change<T> {
        T run() throws IOException;
    }

    ServiceLock(Path file) {
        try {
            this.channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new LadingException(ErrorCode.LOCAL_FAILURE, "Cannot open " + file + ": " + e, e);
        }
    }

    /** Runs while no other process starts or stops the service. */
    <T> T alone(String what, Change<T> change) {
        try {
            FileLock changing = awaitTurn();
            try {
                return change.run();
            } finally {
                changing.release();
            }
        } catch (IOException e) {
            throw new LadingException(ErrorCode.LOCAL_FAILURE, "Cannot " + what + ": " + e, e);
        }
    }

    /** It does not block in the system, which would see a deadlock in two processes whose threads wait for different services. */
    private FileLock awaitTurn() throws IOException {
        while (true) {
            FileLock changing = channel.tryLock(CHANGING, 1, false);
            if (changing != null) {
                return changing;
            }
            try {
                Thread.sleep(PAUSE.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new FileLockInterruptionException();
            }
        }
    }

    void share() throws IOException {
        use = channel.lock(USING, 1, true);
    }

    /** False if another process uses the service. */
    boolean tryOwn() throws IOException {
        release();
        use = channel.tryLock(USING, 1, false);
        return use != null;
    }

    void release() throws IOException {
        if (use != null) {
            use.release();
            use = null;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
