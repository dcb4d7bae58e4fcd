package io.lading.engine.contract;

import io.lading.engine.support.Io;
import io.lading.engine.support.LoadContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;

/** A load of small files that arrive one after another. */
abstract class InboxContract extends LoadContract {
    static final String ARCHIVE = ", archive: done";
    static final String WINDOW = "mode: window, column: day";

    Instant arrival = Instant.now().minus(Duration.ofDays(1));

    void items(String from, String into) {
        load("{from: {files: inbox/*.csv%s}, columns: {id: int, word: varchar(9)}, into: {table: dw.items, %s}}"
                .formatted(from, into));
    }

    void days(String from) {
        items(from, WINDOW);
        project.edit(PIPELINE, "id: int", "id: int, day: date");
    }

    /** A minute after the one before it. */
    void arrives(String name, String rows) {
        Path file = project.write("inbox/" + name, "id,word\n" + rows);
        arrival = arrival.plusSeconds(60);
        Io.get(() -> Files.setLastModifiedTime(file, FileTime.from(arrival)));
    }

    String rows() {
        return String.join(" ", warehouse.rows("SELECT id, word FROM dw.items ORDER BY id"));
    }
}
