package io.lading.common.convert;

import org.jspecify.annotations.Nullable;

/** How a source wrote a value. Staging keeps it as one letter. */
public enum Spelling {
    /** Text that may be padded, and is NULL if it is empty. */
    PLAIN('.'),
    /** Text that means just what it says. */
    QUOTED('q'),
    /** A value that the source had typed, written by Lading in ISO form or with a decimal point. */
    TYPED('t');

    private final char letter;

    Spelling(char letter) {
        this.letter = letter;
    }

    public char letter() {
        return letter;
    }

    /** The letters are one for each column, or null if all are plain. */
    public static Spelling in(@Nullable String letters, int column) {
        char letter = letters == null ? PLAIN.letter : letters.charAt(column);
        return letter == QUOTED.letter ? QUOTED : letter == TYPED.letter ? TYPED : PLAIN;
    }
}
