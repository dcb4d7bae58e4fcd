package io.lading.common.definition.yaml;

import static java.util.stream.Collectors.joining;

import io.lading.common.error.UsageException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Gathers what is wrong with a project, so that it can all be reported at once. */
final class Problems {
    private record Problem(String file, int line, String message) {}

    private final Set<Problem> found = new LinkedHashSet<>();
    private final Set<String> suspects = new HashSet<>();

    void add(String file, int line, String message) {
        found.add(new Problem(file, line, message));
    }

    /** A problem that is told at another file may as well be this one's. */
    void suspect(String file) {
        suspects.add(file);
    }

    boolean areIn(String file) {
        return suspects.contains(file)
                || found.stream().anyMatch(problem -> problem.file().equals(file));
    }

    int count() {
        return found.size();
    }

    void throwIfAny() {
        if (!found.isEmpty()) {
            throw new UsageException(found.stream()
                    .sorted(Comparator.comparing(Problem::file).thenComparing(Problem::line))
                    .map(problem -> problem.file() + ":" + problem.line() + ": " + problem.message())
                    .collect(joining("\n")));
        }
    }
}
