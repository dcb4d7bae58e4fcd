package io.lading.common.database;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The statements in a resource NAME.sql, each under a line "-- name: ...". Those in NAME.DIALECT.sql, if there is one,
 * come on top.
 */
public final class SqlFile {
    private static final Pattern SECTION = Pattern.compile("^-- name: (\\S+)$", Pattern.MULTILINE);
    private static final Pattern COMMENT = Pattern.compile("^\\s*--.*\\R?", Pattern.MULTILINE);
    private static final Map<String, SqlFile> LOADED = new ConcurrentHashMap<>();

    private final Map<String, Sql> statements = new HashMap<>();

    private SqlFile(Class<?> owner, String... names) {
        Stream.of(names).forEach(name -> read(owner, name + ".sql"));
    }

    /** For statements that every database takes. */
    public static SqlFile of(Class<?> owner, String name) {
        return LOADED.computeIfAbsent(owner.getPackageName() + "/" + name, key -> new SqlFile(owner, name));
    }

    public static SqlFile of(Class<?> owner, String name, String dialect) {
        return LOADED.computeIfAbsent(
                owner.getPackageName() + "/" + name + "." + dialect,
                key -> new SqlFile(owner, name, name + "." + dialect));
    }

    public Sql get(String name) {
        return requireNonNull(statements.get(name), name);
    }

    private void read(Class<?> owner, String resource) {
        try (InputStream in = owner.getResourceAsStream(resource)) {
            if (in == null) {
                return;
            }
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            List<MatchResult> sections = SECTION.matcher(text).results().toList();
            for (int i = 0; i < sections.size(); i++) {
                int end = i + 1 < sections.size() ? sections.get(i + 1).start() : text.length();
                String body = COMMENT.matcher(text.substring(sections.get(i).end(), end))
                        .replaceAll("");
                statements.put(sections.get(i).group(1), Sql.template(body.strip()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
