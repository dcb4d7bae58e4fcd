package io.lading.engine.support;

import java.util.stream.IntStream;
import java.util.stream.Stream;

public final class Seeds {
    private Seeds() {}

    /** As in "17,40-45". */
    public static IntStream parse(String ranges) {
        return Stream.of(ranges.split(",", -1))
                .map(range -> range.split("-", -1))
                .flatMapToInt(ends ->
                        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])));
    }
}
