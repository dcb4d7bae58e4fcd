package io.lading.sources.format;

import io.lading.common.error.UsageException;
import java.util.List;

/** Counts the rows of a sample that do not fit the layout which was found for it. */
final class Misfits {
    /** One in this many is what a load rejects by default without failing. */
    private static final int TOLERATED_ONE_IN = 20;

    private long rows;
    private long misfits;
    private long firstLine;

    void count(long line, boolean fits) {
        rows++;
        if (!fits && misfits++ == 0) {
            firstLine = line;
        }
    }

    long rows() {
        return rows;
    }

    boolean any() {
        return misfits > 0;
    }

    /** Refuses the sample if they are so many that the layout is in doubt. */
    List<String> remarks(String name, String what, String advice) {
        String finding = "Of the " + rows + " rows of " + name + ", " + misfits + (misfits == 1 ? " is " : " are ")
                + what + ", the first on line " + firstLine + ".";
        if (misfits * TOLERATED_ONE_IN > rows) {
            throw new UsageException(finding + " " + advice);
        }
        return any() ? List.of(finding + " Such rows will be rejected.") : List.of();
    }
}
