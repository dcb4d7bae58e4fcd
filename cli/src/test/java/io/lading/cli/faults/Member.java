package io.lading.cli.faults;

import io.lading.cli.support.Proxy;
import io.lading.cli.support.Started;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** A coordinator or a worker: a real process, with a proxy of its own to the databases. */
final class Member implements AutoCloseable {
    enum Role {
        COORDINATOR,
        WORKER
    }

    private final Role role;
    private final Proxy proxy;
    private final Function<Member, Started> starter;
    private volatile Started process;

    Member(Role role, IntSupplier databasePort, Commits commits, Function<Member, Started> starter) {
        this.role = role;
        this.starter = starter;
        this.proxy = new Proxy(databasePort, link -> commits.tap(this, link));
        this.process = starter.apply(this);
    }

    Role role() {
        return role;
    }

    Proxy proxy() {
        return proxy;
    }

    Started process() {
        return process;
    }

    /** As a supervisor would, it starts another in its place. */
    synchronized void kill() {
        process.kill();
        process = starter.apply(this);
    }

    /** A process that cannot reach its database or broker when it starts says so and exits, for its supervisor to try again. */
    synchronized void restartIfItCouldNotStart() {
        if (!process.isAlive() && couldNotStart()) {
            process = starter.apply(this);
        }
    }

    synchronized boolean hasDiedByItself() {
        return !process.isAlive() && !couldNotStart();
    }

    void drain() {
        Started leaving = process;
        leaving.askToStop();
        leaving.end();
        synchronized (this) {
            process = process == leaving ? starter.apply(this) : process;
        }
    }

    @Override
    public void close() {
        process.kill();
        proxy.close();
    }

    private boolean couldNotStart() {
        return !process.err().contains("is ready.")
                && !process.err().contains("\tat ")
                && !process.err().isBlank();
    }
}
