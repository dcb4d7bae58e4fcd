package io.lading.engine.months;

import java.time.LocalDate;

/** @param day of December, or 0 where the load has no such column */
record Row(int id, String word, int day) {
    static String date(int day) {
        return LocalDate.of(2026, 11, 30).plusDays(day).toString();
    }

    Row saying(String other) {
        return new Row(id, other, day);
    }

    String line() {
        return id + "," + date(day) + "," + word + "\n";
    }

    @Override
    public String toString() {
        return id + "|" + word;
    }
}
