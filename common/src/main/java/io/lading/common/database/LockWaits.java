package io.lading.common.database;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds out whether a session waits for another's lock. For one thread, which looks about once a second. */
public final class LockWaits {
    /** A statement that takes hours is asked about no more often than this. */
    private static final int MOST_LOOKS_BETWEEN = 8;

    private final Session session;
    private final Watchdog watchdog;
    private long call;
    private int looks;
    private @Nullable String told;

    LockWaits(Session session, Watchdog watchdog) {
        this.session = session;
        this.watchdog = watchdog;
    }

    /** Tells of each change: a sentence while it waits, and then null. */
    public void look(Consumer<@Nullable String> teller) {
        long now = session.pulse().call();
        looks = now != 0 && now == call ? looks + 1 : 0;
        call = now;
        if (looks > MOST_LOOKS_BETWEEN && looks % MOST_LOOKS_BETWEEN != 0 && told == null) {
            return;
        }
        String words = looks == 0 ? null : watchdog.find(session, this::blocker).orElse(null);
        if (!Objects.equals(words, told)) {
            teller.accept(words);
            told = words;
        }
    }

    private Optional<String> blocker(Session server) {
        return server.first(
                server.dialect()
                        .statement("blocker")
                        .with("session_id", Sql.number(session.id().id())),
                row -> {
                    String holder = Stream.of(
                                    row.textOrNull("login_name"),
                                    row.textOrNull("host_name"),
                                    row.textOrNull("program_name"))
                            .filter(StringUtils::isNotBlank)
                            .map(StringUtils::strip)
                            .collect(joining(", "));
                    String resource = StringUtils.stripToEmpty(row.textOrNull("resource_name"));
                    return "It waits for a lock" + (resource.isEmpty() ? "" : " on " + resource) + ", behind session "
                            + row.count("blocker") + (holder.isEmpty() ? "" : " (" + holder + ")") + ".";
                });
    }
}
