package io.lading.sources.format;

import static java.util.stream.Collectors.joining;

import io.lading.common.error.LadingException;
import io.lading.common.source.RowReader;
import io.lading.common.source.SourceRow;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of an archive's members, one after another. The billions of a row's line tell its member. */
final class ZipRows implements RowReader {
    private static final long LINES_PER_MEMBER = 1_000_000_000;
    private static final int MOST_NOTED = 50;

    private final ZipMembers archive;
    private final List<String> members;
    private final Function<String, RowReader> formats;
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> undeclared = new LinkedHashSet<>();
    private @Nullable RowReader member;
    private int place = -1;

    ZipRows(ZipMembers archive, Function<String, RowReader> formats) {
        this.archive = archive;
        this.members = archive.names();
        this.formats = formats;
    }

    @Override
    public @Nullable SourceRow next() {
        while (member != null || place + 1 < members.size()) {
            member = member != null ? member : open(members.get(++place));
            SourceRow row = member.next();
            if (row != null) {
                return place == 0
                        ? row
                        : new SourceRow(
                                place * LINES_PER_MEMBER + row.line(), row.values(), row.malformed(), row.mark(), null);
            }
            member.notes().stream()
                    .limit(Math.max(0, MOST_NOTED - notes.size()))
                    .forEach(notes::add);
            member.undeclared().stream()
                    .limit(Math.max(0, MOST_NOTED - undeclared.size()))
                    .forEach(undeclared::add);
            member.close();
            member = null;
        }
        return null;
    }

    @Override
    public List<String> notes() {
        String lines = IntStream.range(0, members.size())
                .limit(MOST_NOTED)
                .mapToObj(each -> members.get(each) + " from " + (each * LINES_PER_MEMBER + 1))
                .collect(joining(
                        ", ", "Lines are counted in ", members.size() > MOST_NOTED ? ", and so on by name." : "."));
        return Stream.concat(Stream.of(lines).filter(any -> members.size() > 1), notes.stream())
                .toList();
    }

    @Override
    public List<String> undeclared() {
        return List.copyOf(undeclared);
    }

    @Override
    public void close() {
        try (archive) {
            if (member != null) {
                member.close();
            }
        }
    }

    private RowReader open(String name) {
        try {
            return formats.apply(name);
        } catch (LadingException e) {
            throw members.size() == 1
                    ? e
                    : new LadingException(
                            e.code(),
                            e.getMessage() + "\nIf that member is no data, choose the others with 'members'.",
                            e);
        }
    }
}
