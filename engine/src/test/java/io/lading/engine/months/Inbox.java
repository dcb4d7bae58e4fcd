package io.lading.engine.months;

import static java.util.stream.Collectors.joining;

import io.lading.engine.support.Io;
import io.lading.engine.support.ProjectFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** The folder that a sender writes to. */
final class Inbox {
    static final String COLUMNS = "columns: {id: int, day: date, word: varchar(30)}";

    final boolean isArchived;
    private final ProjectFolder project;
    private Instant arrival = Instant.now().minus(Duration.ofDays(1));

    Inbox(ProjectFolder project, SplittableRandom dice) {
        this.project = project;
        this.isArchived = dice.nextBoolean();
        project.write("inbox/.keep", "");
    }

    static String name(int day, String part) {
        return "p_" + Row.date(day).replace("-", "") + part + ".csv";
    }

    static String copyOf(String name) {
        return name.replace(".csv", " (1).csv");
    }

    static String text(List<Row> rows) {
        return rows.stream().map(Row::line).collect(joining("", "id,day,word\n", ""));
    }

    String definition(String pattern, String settings) {
        return "from: {files: 'inbox/%s'%s%s}, %s"
                .formatted(pattern, isArchived ? ", archive: done" : "", settings, COLUMNS);
    }

    /** A minute after the one before it. */
    boolean put(String name, String text) {
        Path file = project.write("inbox/" + name, text);
        arrival = arrival.plusSeconds(60);
        Io.get(() -> Files.setLastModifiedTime(file, FileTime.from(arrival)));
        return true;
    }

    void remove(String name) {
        project.remove("inbox/" + name);
    }
}
