package io.lading.coordinator.start;

import io.lading.common.control.Signal;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.Window;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The news that starts one run, and what it asks for.
 *
 * @param window null if the run has none
 */
record Pairing(List<Signal.Waiting> news, @Nullable Window window, Map<String, String> parameters) {
    private static final Pairing NONE = new Pairing(List.of(), null, Map.of());

    /**
     * The oldest news from each cause that agrees on the window and the parameters, if every cause has some.
     *
     * @param byCause each oldest first
     */
    static Optional<Pairing> find(List<List<Signal.Waiting>> byCause, boolean coalesces, Pipeline pipeline) {
        if (byCause.isEmpty() || byCause.stream().anyMatch(List::isEmpty)) {
            return Optional.empty();
        }
        // Any cause may be the one that names the window, so each gets to lead.
        List<Signal.Waiting> all = byCause.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Signal.Waiting::id))
                .toList();
        return all.stream()
                .flatMap(leader -> complete(leader, byCause).stream())
                .findFirst()
                .map(pairing -> pairing.withWindowOf(pipeline))
                .map(pairing -> coalesces ? pairing.withAllThatAskTheSame(all, pipeline) : pairing);
    }

    private static Optional<Pairing> complete(Signal.Waiting leader, List<List<Signal.Waiting>> byCause) {
        Optional<Pairing> pairing = Optional.of(NONE.with(leader));
        for (List<Signal.Waiting> waiting : byCause) {
            if (!waiting.get(0).signal().cause().equals(leader.signal().cause())) {
                pairing = pairing.flatMap(so ->
                        waiting.stream().filter(so::agreesWith).findFirst().map(so::with));
            }
        }
        return pairing;
    }

    /** Unless its news names one, the window is the pipeline's own when the last of it came. */
    private Pairing withWindowOf(Pipeline pipeline) {
        Instant last = Collections.max(
                news.stream().map(each -> each.signal().occurredAt()).toList());
        return window != null ? this : new Pairing(news, pipeline.windowAt(last).orElse(null), parameters);
    }

    /** News that would have had another window by itself gets a run of its own. */
    private Pairing withAllThatAskTheSame(List<Signal.Waiting> all, Pipeline pipeline) {
        Predicate<Signal> sameWindow = signal -> signal.window() != null
                ? signal.window().equals(window)
                : pipeline.windowAt(signal.occurredAt())
                        .map(own -> own.equals(window))
                        .orElse(true);
        return new Pairing(
                Stream.concat(
                                news.stream(),
                                all.stream()
                                        .filter(other -> !news.contains(other)
                                                && agreesWith(other)
                                                && sameWindow.test(other.signal())))
                        .toList(),
                window,
                parameters);
    }

    private boolean agreesWith(Signal.Waiting other) {
        Signal signal = other.signal();
        return (window == null || signal.window() == null || window.equals(signal.window()))
                && signal.parameters().entrySet().stream().allMatch(given -> parameters
                        .getOrDefault(given.getKey(), given.getValue())
                        .equals(given.getValue()));
    }

    private Pairing with(Signal.Waiting other) {
        Map<String, String> values = new TreeMap<>(parameters);
        values.putAll(other.signal().parameters());
        return new Pairing(
                Stream.concat(news.stream(), Stream.of(other)).toList(),
                window != null ? window : other.signal().window(),
                values);
    }
}
