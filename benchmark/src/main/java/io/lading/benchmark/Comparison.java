package io.lading.benchmark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** Contenders at one task. They take turns, so that a slow minute of the machine falls on all. */
final class Comparison {
    private final String title;
    private final String unit;
    private final int runs;
    private final Map<String, Callable<Sample>> contenders = new LinkedHashMap<>();

    /**
     * One run.
     *
     * @param result what it left behind, which has to be the same for every run of every contender
     */
    record Sample(double figure, String result, String remark) {
        Sample(double figure, String result) {
            this(figure, result, "");
        }
    }

    /** Work to be timed. */
    interface Work {
        void run() throws Exception;
    }

    Comparison(String title, String unit, int runs) {
        this.title = title;
        this.unit = unit;
        this.runs = runs;
    }

    static double seconds(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    Comparison add(String name, Callable<Sample> contender) {
        contenders.put(name, contender);
        return this;
    }

    void print(int warmUps) throws Exception {
        Map<String, List<Sample>> samples = new LinkedHashMap<>();
        Set<String> results = new LinkedHashSet<>();
        for (int round = -warmUps; round < runs; round++) {
            for (Map.Entry<String, Callable<Sample>> contender : contenders.entrySet()) {
                Sample sample = contender.getValue().call();
                System.err.printf(
                        Locale.ROOT, "%s: %.2f %s %s%n", contender.getKey(), sample.figure(), unit, sample.remark());
                results.add(sample.result());
                if (results.size() > 1) {
                    throw new IllegalStateException(contender.getKey() + " gave another result: " + results);
                }
                if (round >= 0) {
                    samples.computeIfAbsent(contender.getKey(), none -> new ArrayList<>())
                            .add(sample);
                }
            }
        }
        System.out.printf("%n| %s | %s | Range | |%n|---|---:|---|---|%n", title, unit);
        samples.forEach((name, own) -> {
            own.sort(Comparator.comparingDouble(Sample::figure));
            Sample median = own.get(own.size() / 2);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | %.2f to %.2f | %s |%n",
                    name,
                    median.figure(),
                    own.get(0).figure(),
                    own.get(own.size() - 1).figure(),
                    median.remark());
        });
    }
}
