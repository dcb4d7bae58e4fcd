package io.lading.cli.query;

import static java.util.stream.Collectors.joining;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.Applied;
import io.lading.common.control.Overview;
import io.lading.common.control.RunRow;
import io.lading.common.control.RunStatus;
import io.lading.common.control.Trend;
import io.lading.common.definition.Cron;
import io.lading.common.definition.Trigger;
import io.lading.common.text.Durations;
import io.lading.common.text.Json;
import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Shows last night at a glance, trouble first, and each pipeline's trends.")
public final class ReportCommand extends Subcommand {
    private static final int MOST_ROWS = 30;
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int MOST_BARS = 14;
    private static final List<RunStatus> TROUBLE_FIRST = List.of(
            RunStatus.FAILED,
            RunStatus.CANCELLED,
            RunStatus.STOPPING,
            RunStatus.RUNNING,
            RunStatus.REPROCESSING,
            RunStatus.QUEUED,
            RunStatus.COMPLETED);

    @Option(names = "--since", paramLabel = "DURATION", description = "How far back runs and alerts go. Default: 24h.")
    String since = "24h";

    @Option(names = "--trends", paramLabel = "DURATION", description = "How far back trends go. Default: 30d.")
    String trends = "30d";

    @Option(names = "--json", description = "Prints JSON, with every row.")
    boolean json;

    private record Section(
            String key, String title, List<String> header, List<? extends List<? extends @Nullable Object>> rows) {}

    @Override
    public Integer call() {
        Duration lately = Durations.parse(since);
        Duration longer = Durations.parse(trends);
        List<Section> sections;
        List<RunRow> runs;
        try (Services services = lading().services()) {
            Overview overview = services.store().overview();
            runs = overview.runs(lately);
            sections = List.of(
                    new Section(
                            "problems",
                            "Open problems",
                            List.of("problem", "pipeline", "batch_id", "since", "detail"),
                            overview.problems().stream()
                                    .map(open -> row(
                                            open.problem(),
                                            open.pipeline(),
                                            open.batchId(),
                                            time(open.since()),
                                            open.detail()))
                                    .toList()),
                    runs(runs),
                    new Section(
                            "alerts",
                            "Alerts",
                            List.of("raised_at", "pipeline", "kind", "batch_id", "message"),
                            overview.alerts(lately).stream()
                                    .map(alert -> row(
                                            time(alert.raisedAt()),
                                            alert.pipeline(),
                                            alert.kind(),
                                            alert.batchId(),
                                            alert.message()))
                                    .toList()),
                    new Section(
                            "missing_windows",
                            "Missing windows",
                            List.of("pipeline", "window_start", "window_end", "reason"),
                            overview.missingWindows().stream()
                                    .map(gap -> row(
                                            gap.pipeline(),
                                            time(gap.window().start()),
                                            time(gap.window().end()),
                                            gap.reason()))
                                    .toList()),
                    schedules(services.store().pipelines().applied()),
                    trends(Trend.of(overview.runs(longer))));
        }
        if (json) {
            printJson(sections);
        } else {
            lading().out().println("Last " + since + ": " + summary(runs) + ". Times are UTC.");
            sections.stream().filter(section -> !section.rows().isEmpty()).forEach(this::print);
        }
        return 0;
    }

    private static String summary(List<RunRow> runs) {
        return runs.isEmpty()
                ? "no runs"
                : TROUBLE_FIRST.stream()
                                .map(status -> runs.stream()
                                                .filter(run -> run.status() == status)
                                                .count() + " " + status.name().toLowerCase(Locale.ROOT))
                                .filter(words -> !words.startsWith("0 "))
                                .collect(joining(", "))
                        + "; "
                        + Printable.count(
                                runs.stream().mapToLong(RunRow::loaded).sum()) + " rows loaded, "
                        + Printable.count(
                                runs.stream().mapToLong(RunRow::rejected).sum()) + " rejected";
    }

    private static Section runs(List<RunRow> runs) {
        return new Section(
                "runs",
                "Runs",
                List.of(
                        "batch_id",
                        "pipeline",
                        "status",
                        "started_at",
                        "seconds",
                        "staged",
                        "rejected",
                        "loaded",
                        "triggered_by",
                        "error"),
                runs.stream()
                        .sorted(Comparator.comparing((RunRow run) -> TROUBLE_FIRST.indexOf(run.status()))
                                .thenComparing(run -> -run.batchId()))
                        .map(run -> row(
                                run.batchId(),
                                run.pipeline(),
                                run.status(),
                                time(run.startedAt()),
                                run.startedAt() == null || run.completedAt() == null
                                        ? null
                                        : seconds(Duration.between(run.startedAt(), run.completedAt())
                                                .toMillis()),
                                run.staged(),
                                run.rejected(),
                                run.loaded(),
                                run.triggeredBy(),
                                run.error()))
                        .toList());
    }

    private static Section schedules(List<Applied> pipelines) {
        return new Section(
                "schedules",
                "Schedules and triggers",
                List.of("pipeline", "schedule", "next_slot", "trigger", "paused_by", "pause_reason"),
                pipelines.stream()
                        .filter(applied -> applied.pipeline().enabled()
                                && (applied.pause() != null
                                        || applied.pipeline().unattended().startsByItself()))
                        .map(applied -> {
                            Cron cron = applied.pipeline().unattended().schedule();
                            Applied.Pause pause = applied.pause();
                            return row(
                                    applied.name(),
                                    cron == null ? null : cron.toString(),
                                    cron == null ? null : time(cron.next(applied.now())),
                                    applied.causes(Trigger.Cause.class).stream()
                                            .map(Trigger.Cause::name)
                                            .collect(joining(" and ")),
                                    pause == null ? null : pause.by(),
                                    pause == null ? null : pause.reason());
                        })
                        .toList());
    }

    private Section trends(List<Trend> all) {
        return new Section(
                "trends",
                "Trends over " + trends,
                List.of(
                        "pipeline",
                        "runs",
                        "failed",
                        "failed_percent",
                        "median_seconds",
                        "last_seconds",
                        "seconds_trend",
                        "median_rows",
                        "last_rows",
                        "rows_trend"),
                all.stream()
                        .map(trend -> row(
                                trend.pipeline(),
                                trend.runs(),
                                trend.failed(),
                                Math.round(100 * trend.failureRate()),
                                Trend.median(trend.milliseconds())
                                        .map(ReportCommand::seconds)
                                        .orElse(null),
                                Trend.last(trend.milliseconds())
                                        .map(ReportCommand::seconds)
                                        .orElse(null),
                                json
                                        ? trend.milliseconds().stream()
                                                .map(ReportCommand::seconds)
                                                .toList()
                                        : bars(trend.milliseconds()),
                                Trend.median(trend.rows()).orElse(null),
                                Trend.last(trend.rows()).orElse(null),
                                json ? trend.rows() : bars(trend.rows())))
                        .toList());
    }

    /** The last values, each as high as its share of the largest. */
    private static String bars(List<Long> values) {
        List<Long> last = values.subList(Math.max(0, values.size() - MOST_BARS), values.size());
        double largest = (double) last.stream().reduce(1L, Math::max);
        return last.stream()
                .map(value -> String.valueOf(BARS.charAt((int) Math.round(value / largest * (BARS.length() - 1)))))
                .collect(joining());
    }

    private void print(Section section) {
        PrintWriter out = lading().out();
        out.println(System.lineSeparator() + section.title());
        int most = section.key().equals("trends") || section.key().equals("schedules") ? Integer.MAX_VALUE : MOST_ROWS;
        Rows table = Tables.of(out, section.header(), false);
        section.rows().stream().limit(most).forEach(table::add);
        table.end();
        if (section.rows().size() > most) {
            out.println("and " + (section.rows().size() - most) + " more, which --json lists");
        }
    }

    private void printJson(List<Section> sections) {
        PrintWriter out = lading().out();
        String before = "{";
        for (Section section : sections) {
            out.print(before + Json.write(section.key()) + ":");
            Rows table = Tables.of(out, section.header(), true);
            section.rows().forEach(table::add);
            table.end();
            before = ",";
        }
        out.println("}");
    }

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static BigDecimal seconds(long milliseconds) {
        return BigDecimal.valueOf(Math.round(milliseconds / 100.0), 1);
    }

    private static @Nullable String time(@Nullable Instant moment) {
        return moment == null ? null : moment.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
