package io.lading.common.convert;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a source wrote a value. Staging keeps it as one letter. */
public enum Spelling {
    /** Text that may be padded, and is NULL if it is empty. */
    PLAIN('.'),
    /** Text that means just what it says. */
    QUOTED('q'),
    /** A value that the source had typed, written by Lading in ISO form or with a decimal point. */
    TYPED('t'),
    /** A workbook's elapsed time, as hours, minutes and seconds. As a number it counts days. */
    ELAPSED('h'),
    /** A cell's error, with the cell's name: #N/A in B2. */
    CELL_ERROR('e'),
    /** A formula whose result the workbook does not hold, with the cell's name. */
    UNSAVED_FORMULA('f'),
    /** Plain, in a column whose other values show that the day comes first. */
    DAY_FIRST('d'),
    /** Plain, in a column whose other values show that the month comes first. */
    MONTH_FIRST('m'),
    /** Plain, in a column whose other values have a decimal point. */
    DECIMAL_POINT('p'),
    /** Plain, in a column whose other values have a decimal comma. */
    DECIMAL_COMMA('c'),
    /** Plain, in a column that shows no decimal mark, while its file has decimal commas. */
    UNCLEAR_MARK('u');

    /** Stands between what a cell shows and the cell's name. */
    public static final String IN_CELL = " in ";

    private static final List<Spelling> ALL = List.of(values());

    private final char letter;

    Spelling(char letter) {
        this.letter = letter;
    }

    public char letter() {
        return letter;
    }

    /** Whether it is text that a person or a program has put into a file, and that is yet to be understood. */
    public boolean isWritten() {
        return this == PLAIN || this == QUOTED;
    }

    /** The letters are one for each column, or null if all are plain. */
    public static Spelling in(@Nullable String letters, int column) {
        char letter = letters == null ? PLAIN.letter : letters.charAt(column);
        for (Spelling spelling : ALL) {
            if (spelling.letter == letter) {
                return spelling;
            }
        }
        return PLAIN;
    }
}
