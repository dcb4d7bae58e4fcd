package io.lading.benchmark;

import io.lading.common.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A graph of empty steps, as stages that follow one another. The steps of a stage may all run at once. */
record Shape(String name, List<Integer> widths) {
    static Shape chain(int steps) {
        return new Shape("chain" + steps, Collections.nCopies(steps, 1));
    }

    static Shape fan(int width) {
        return new Shape("fan" + width, List.of(1, width, 1));
    }

    int steps() {
        return widths.stream().mapToInt(Integer::intValue).sum();
    }

    String unit() {
        return isChain() ? "ms a hop" : "steps/s";
    }

    Comparison.Sample sample(double seconds, long stepsRun, String remark) {
        return new Comparison.Sample(
                isChain() ? 1000 * seconds / steps() : steps() / seconds, stepsRun + " steps", remark);
    }

    void define(Bench bench, String sql) throws IOException {
        StringBuilder yaml = new StringBuilder("pipeline: " + name + "\nsteps:\n");
        List<String> before = List.of();
        for (int stage = 0; stage < widths.size(); stage++) {
            List<String> own = new ArrayList<>();
            for (int step = 0; step < widths.get(stage); step++) {
                own.add("s" + stage + "_" + step);
                yaml.append("  %s: {sql: %s, after: %s}\n".formatted(own.get(step), Json.write(sql), before));
            }
            before = own;
        }
        bench.write("pipelines/" + name + ".yaml", yaml);
    }

    private boolean isChain() {
        return steps() == widths.size();
    }
}
