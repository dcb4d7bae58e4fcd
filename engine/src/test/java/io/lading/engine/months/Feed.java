package io.lading.engine.months;

import java.util.List;
import java.util.SplittableRandom;

/** A source, and the model of what its load's target should hold. No feed uses any code of the engine. */
interface Feed extends AutoCloseable {
    /** The load's keys, except `into`. */
    String definition();

    /**
     * False if it cannot happen now.
     *
     * @param onlyAdds true while nobody can say how much a cancelled run has loaded, so that only new keys may come
     */
    boolean happen(Event event, int day, SplittableRandom dice, boolean onlyAdds);

    /** The arguments of each run that is due. */
    default List<List<String>> runs() {
        return List.of(List.of());
    }

    List<Doubt> doubts();

    /** The runs have completed. Returns the rows that they should have left current. */
    List<Row> loaded();

    void targetIsNew(boolean madeByLading);

    @Override
    default void close() {}
}
