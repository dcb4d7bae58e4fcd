package io.lading.common.convert;

/**
 * What a database's types can hold, where databases differ.
 *
 * @param fractionDigits the digits of a second that times keep
 * @param countsCodePoints whether a length counts characters, and not UTF-16 units
 * @param holdsNul whether text may hold the character NUL
 * @param holdsExtremes whether it has infinity, NaN, 24:00 and the years outside 1 to 9999
 */
public record Capacity(int fractionDigits, boolean countsCodePoints, boolean holdsNul, boolean holdsExtremes) {
    /** For reading a value without a database. */
    public static final Capacity WIDEST = new Capacity(9, true, true, true);
}
