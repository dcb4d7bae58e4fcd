package io.lading.common.database;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list into parts that each fit one statement. */
public final class Slices {
    private Slices() {}

    public static <T> List<List<T>> of(List<T> items, int most) {
        return IntStream.iterate(0, start -> start < items.size(), start -> start + most)
                .mapToObj(start -> items.subList(start, Math.min(items.size(), start + most)))
                .toList();
    }
}
