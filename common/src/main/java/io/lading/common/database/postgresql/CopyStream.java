package io.lading.common.database.postgresql;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows in COPY's text format. */
final class CopyStream {
    private static final int BUFFER_CHARS = 64 * 1024;

    private CopyStream() {}

    static void send(Connection connection, String statement, Iterator<@Nullable Object[]> rows) throws SQLException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement);
        try {
            StringBuilder buffer = new StringBuilder(2 * BUFFER_CHARS);
            while (rows.hasNext()) {
                for (Object value : rows.next()) {
                    append(buffer, value);
                    buffer.append('\t');
                }
                buffer.setCharAt(buffer.length() - 1, '\n');
                if (buffer.length() >= BUFFER_CHARS) {
                    flush(buffer, copy);
                }
            }
            flush(buffer, copy);
            copy.endCopy();
        } catch (RuntimeException e) {
            copy.cancelCopy();
            throw e;
        }
    }

    private static void flush(StringBuilder buffer, CopyIn copy) throws SQLException {
        byte[] bytes = buffer.toString().getBytes(StandardCharsets.UTF_8);
        copy.writeToCopy(bytes, 0, bytes.length);
        buffer.setLength(0);
    }

    private static void append(StringBuilder buffer, @Nullable Object value) {
        if (value == null) {
            buffer.append("\\N");
        } else if (value instanceof String text) {
            appendEscaped(buffer, text);
        } else if (value instanceof Long number) {
            buffer.append(number.longValue());
        } else if (value instanceof byte[] bytes) {
            buffer.append("\\\\x").append(HexFormat.of().formatHex(bytes));
        } else {
            buffer.append(value);
        }
    }

    private static void appendEscaped(StringBuilder buffer, String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\\' -> buffer.append("\\\\");
                case '\t' -> buffer.append("\\t");
                case '\n' -> buffer.append("\\n");
                case '\r' -> buffer.append("\\r");
                default -> buffer.append(c);
            }
        }
    }
}
