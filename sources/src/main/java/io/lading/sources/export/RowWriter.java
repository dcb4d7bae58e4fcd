package io.lading.sources.export;

import io.lading.common.definition.Column;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One format's way to write rows. Values come as a database source spells them, and null is NULL. */
interface RowWriter {
    void write(@Nullable String[] row) throws IOException;

    /** It leaves the stream open. */
    void end() throws IOException;

    /** It does not name the value, which may be sensitive. */
    static LadingException cannotHold(Column column, String why) {
        return new LadingException(ErrorCode.EXPORT_FAILED, "a value of " + column.name() + " " + why);
    }

    /** Whether it is a number that JSON can hold, and not NaN or the like. */
    static boolean isFinite(String number) {
        return Character.isDigit(number.charAt(number.length() - 1));
    }
}
