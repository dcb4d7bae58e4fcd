package io.lading.cli.run;

import static java.util.Objects.requireNonNull;

import io.lading.cli.output.Printable;
import io.lading.common.control.Reports;
import io.lading.common.control.StepStatus;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The last line of a terminal, which shows how far the running steps have come. */
final class ProgressBar {
    private static final int CELLS = 20;
    /** A line that wraps could not be drawn over. */
    private static final int WIDTH = 79;

    private static final int LONGEST_NAME = 20;

    private final PrintWriter terminal;
    private final Map<String, Pace> paces = new HashMap<>();
    private int drawn;

    /** A step's rows when it was first and last seen to advance. */
    private record Pace(long firstRows, Instant first, long rows, Instant last) {
        long rowsPerSecond() {
            return (rows - firstRows)
                    * 1000
                    / Math.max(1, Duration.between(first, last).toMillis());
        }
    }

    ProgressBar(PrintWriter terminal) {
        this.terminal = terminal;
    }

    /** Of the step that has the most rows. */
    void draw(List<Reports.Step> steps, Instant now) {
        List<Reports.Step> running = steps.stream()
                .filter(step -> step.status() == StepStatus.RUNNING)
                .toList();
        running.forEach(step -> paces.compute(
                step.name(),
                (name, before) -> before == null || step.rowsDone() < before.rows()
                        ? new Pace(step.rowsDone(), now, step.rowsDone(), now)
                        : step.rowsDone() == before.rows()
                                ? before
                                : new Pace(before.firstRows(), before.first(), step.rowsDone(), now)));
        show(running.stream()
                .filter(step -> step.rowsDone() > 0)
                .max(Comparator.comparingLong(step -> Math.max(step.rowsDone(), step.rowsTotal())))
                .map(step -> line(step, requireNonNull(paces.get(step.name())), now))
                .orElse(""));
    }

    /** Makes room for an ordinary line. */
    void erase() {
        show("");
    }

    private void show(String line) {
        if (drawn > 0 || !line.isEmpty()) {
            terminal.print("\r" + StringUtils.rightPad(line, drawn) + (line.isEmpty() ? "\r" : ""));
            terminal.flush();
            drawn = line.length();
        }
    }

    /** A source does not tell beforehand how many rows it has, so staging shows no bar. */
    private static String line(Reports.Step step, Pace pace, Instant now) {
        long rate = pace.rowsPerSecond();
        String line = "  " + StringUtils.abbreviate(step.name(), LONGEST_NAME) + " ";
        String speed = rate == 0 ? "" : ", " + Printable.count(rate) + " rows/s";
        if (step.rowsTotal() < step.rowsDone()) {
            return line + Printable.count(step.rowsDone()) + " rows" + speed;
        }
        int filled = (int) (CELLS * step.rowsDone() / step.rowsTotal());
        long seconds = rate == 0
                ? 0
                : Math.max(
                        1,
                        (step.rowsTotal() - step.rowsDone()) / rate
                                - Duration.between(pace.last(), now).toSeconds());
        return StringUtils.left(
                line + "[" + "#".repeat(filled) + "-".repeat(CELLS - filled) + "] "
                        + 100 * step.rowsDone() / step.rowsTotal() + "%" + speed
                        + (rate == 0 ? "" : ", " + (seconds < 120 ? seconds + " s" : seconds / 60 + " min") + " left"),
                WIDTH);
    }
}
