package io.lading.common.definition;

import org.jspecify.annotations.Nullable;

/**
 * How an API leads from one page to the next.
 *
 * @param found where a response has its cursor or its next URL
 * @param parameter the request's, which takes the cursor, the offset or the number
 * @param inBody whether that is a field of the body, and not of the query
 * @param first the offset or the number of the first page
 * @param total where a response has the count of all rows
 */
public record ApiPaging(
        Kind kind,
        String found,
        String parameter,
        boolean inBody,
        long first,
        @Nullable String total) {
    public static final ApiPaging NONE = new ApiPaging(Kind.NONE, "", "", false, 0, null);

    public enum Kind {
        NONE,
        CURSOR,
        NEXT,
        LINK,
        OFFSET,
        PAGE
    }

    /** Whether a row that comes or goes during a reading shifts all later pages. */
    public boolean isCounted() {
        return kind == Kind.OFFSET || kind == Kind.PAGE;
    }
}
