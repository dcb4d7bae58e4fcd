package io.lading.worker.source.file;

import static java.util.stream.Collectors.joining;

import io.lading.common.definition.Load;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import io.lading.worker.ledger.PinnedFile;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a pinned file, with their fields in the order of the load's columns. */
public final class DelimitedFile implements AutoCloseable {
    private final PinnedFile file;
    private final Layout layout;
    private final MessageDigest digest = Sha256.digest();
    private final CsvRecords records;
    private CsvRecords.Fields current = new CsvRecords.Fields(0, List.of(), new BitSet());

    public DelimitedFile(Path folder, PinnedFile file, Load load) {
        this.file = file;
        this.layout = Layout.of(folder, file.name(), load);
        this.records = new CsvRecords(folder, file.name(), load.source(), layout.separator(), digest);
    }

    /** Moves to the next row. At the end it checks that what it has read is what was pinned. */
    public boolean next() {
        CsvRecords.Fields header = layout.header();
        for (CsvRecords.Fields row = records.next(); row != null; row = records.next()) {
            if (header == null || row.line() > header.line()) {
                current = row;
                return true;
            }
        }
        if (!HexFormat.of().formatHex(digest.digest()).equals(file.sha256())) {
            throw new LadingException(
                    file.name()
                            + " has changed since the load chose it. Deliver a file under another name, and rename it when it is whole.");
        }
        return false;
    }

    public long line() {
        return current.line();
    }

    /** The row as text, if its fields cannot be told apart or it is the header again; otherwise null. */
    public @Nullable String malformed() {
        CsvRecords.Fields header = layout.header();
        if (current.texts().size() == layout.width() && (header == null || !repeats(header))) {
            return null;
        }
        return IntStream.range(0, current.texts().size())
                .mapToObj(field -> current.quoted().get(field)
                        ? '"' + current.texts().get(field).replace("\"", "\"\"") + '"'
                        : current.texts().get(field))
                .collect(joining(layout.separator()));
    }

    public String text(int column) {
        return current.texts().get(layout.positions().get(column));
    }

    public boolean isQuoted(int column) {
        return current.quoted().get(layout.positions().get(column));
    }

    public List<String> undeclaredColumns() {
        return layout.undeclared();
    }

    @Override
    public void close() {
        records.close();
    }

    /** Files joined end to end bring their byte order marks along. */
    private boolean repeats(CsvRecords.Fields header) {
        int width = layout.width();
        return current.texts().subList(1, width).equals(header.texts().subList(1, width))
                && current.texts()
                        .get(0)
                        .replace("\uFEFF", "")
                        .equals(header.texts().get(0));
    }
}
