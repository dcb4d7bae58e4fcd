package io.lading.common.definition;

import java.util.List;
import java.util.Optional;

/** Where a load's rows come from. */
public sealed interface Source permits FileSource, DatabaseSource, ApiSource {
    /** Spellings of NULL besides the empty field. */
    List<String> nulls();

    /** Names it to a person. */
    String label();

    /** Whether what a load has pinned of it gives the same rows, in the same order, whenever it is read. */
    boolean isReplayable();

    /** Whether it cannot be read without the run's window. */
    default boolean needsWindow() {
        return false;
    }

    /** Whether the run's window or parameters choose among its parts. */
    default boolean dependsOnRun() {
        return false;
    }

    /** How its parts are named, if they have names. */
    default Optional<FilePattern> namePattern() {
        return Optional.empty();
    }

    /** Whether the sender says when all parts of a delivery are there. */
    default boolean marksWholeDeliveries() {
        return false;
    }

    default DeliveryRules deliveries() {
        return DeliveryRules.UNSAID;
    }

    /** Whether its last rows may be no data. */
    default boolean mayEndInFooter() {
        return false;
    }

    /** Whether it tells of deleted rows. */
    default boolean isChangeFeed() {
        return false;
    }

    /** What a stored position is a position in; empty if it keeps none. */
    default Optional<String> positionKind() {
        return Optional.empty();
    }

    /** The column whose values its positions are. */
    default Optional<String> positionColumn() {
        return Optional.empty();
    }
}
