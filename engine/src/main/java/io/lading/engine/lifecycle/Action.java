package io.lading.engine.lifecycle;

import io.lading.common.error.ErrorCode;
import io.lading.common.source.Extract;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.ledger.Premises;
import org.jspecify.annotations.Nullable;

/** What a step does next. */
public sealed interface Action {
    /** Finds out something that costs a query, and so is asked only when it matters. */
    enum Question implements Action {
        /** Whether staging has all the rows that the ledger says, and no others. */
        STAGING_HAS_ALL_ROWS,
        /** Quicker, and enough to tell a crash. */
        STAGING_HAS_ANY_ROW,
        /** Whether the target, the position and the parameters are still those that the rows were chosen by. */
        PREMISES_HOLD,
        STAGING_IS_CLAIMED,
        IS_SHARDED,
        HAS_THIS_SHARD,
        /** Whether the source can go on from the checkpoint. */
        CAN_RESUME
    }

    /** Work on the run's record of the load. */
    enum Work implements Action {
        /** Stages what the shards' own steps have left. */
        FINISH_SHARDS,
        /** Copies the staged text aside, for a new generation. */
        COPY_TEXT,
        CONVERT_AGAIN,
        VALIDATE,
        CHECK,
        PUBLISH,
        OFFER_VIEW,
        ACCEPT_VIEW
    }

    /** Finishes a load that is partly in its target, under its own definition. */
    record FinishOpenLoad(LoadRecord open) implements Action {}

    /**
     * Finds out what the source has.
     *
     * @param earlier the record whose bounds the source has to keep
     */
    record AskSource(@Nullable LoadRecord earlier) implements Action {}

    /** Reads the extract into staging.
     *
     * @param earlier the record that this takes the place of or, if it keeps its rows, goes on with */
    record Stage(
            Extract extract,
            Premises premises,
            String note,
            @Nullable LoadRecord earlier,
            boolean keepsRows) implements Action {}

    /** The step's last action. */
    sealed interface End extends Action {}

    record Complete(LoadRecord record) implements End {}

    record StageShard(LoadRecord record) implements End {}

    /** A shard completes all the same: the next step stages what is needed. */
    record Idle(String reason) implements End {}

    /**
     * There is nothing to load.
     *
     * @param outdated a record that no longer stands for anything
     */
    record Skip(String reason, @Nullable LoadRecord outdated) implements End {}

    record Fail(ErrorCode code, String message) implements End {}
}
