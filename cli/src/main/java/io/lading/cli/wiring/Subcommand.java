package io.lading.cli.wiring;

import static java.util.Objects.requireNonNull;

import io.lading.common.control.ControlStore;
import io.lading.common.control.Run;
import io.lading.common.error.UsageException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that returns its exit status. */
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    protected final Lading lading() {
        return (Lading) requireNonNull(spec).root().userObject();
    }

    /** The run with this id or, without one, the latest. */
    protected static Run findRun(ControlStore store, @Nullable Long batchId) {
        return batchId == null
                ? store.runs()
                        .latest()
                        .orElseThrow(() -> new UsageException("There has been no run yet. Start one with: lading run"))
                : store.runs()
                        .find(batchId)
                        .orElseThrow(() -> new UsageException(
                                "There is no run " + batchId + ". They are listed in the view etl.batch_control."));
    }
}
