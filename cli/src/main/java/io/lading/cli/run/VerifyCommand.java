package io.lading.cli.run;

import static java.util.stream.Collectors.joining;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.ControlStore;
import io.lading.common.dag.Definition;
import io.lading.engine.api.Ledgers;
import io.lading.engine.api.Verification;
import io.lading.server.http.WebJson;
import io.lading.server.operate.StaleSteps;
import io.lading.server.operate.Verifying;
import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Compares each target with its source. It exits 0 if they agree, and 1 if not.")
public final class VerifyCommand extends Subcommand {
    private static final int MOST_PRINTED = 20;

    @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = "Default: all.")
    @Nullable
    String pipeline;

    @Option(names = "--only", split = ",", paramLabel = "LOAD", description = "Verifies only these loads.")
    List<String> only = new ArrayList<>();

    @Option(names = "--mend", description = "Corrects the differences in a run of their own, and verifies again.")
    boolean mend;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        Lading lading = lading();
        List<Definition> project = lading.readProjectFor(pipeline);
        List<Verification> found = new ArrayList<>();
        boolean mended = true;
        try (Services services = lading.services()) {
            Ledgers ledgers = services.ledgers();
            for (Definition written : chosen(services, project)) {
                Definition definition = services.listed(written);
                Verifying verifying =
                        new Verifying(services.store(), ledgers, services.engine(), definition, lading.folder());
                List<Verification> own = Verifying.loadsNamed(definition, only, false).stream()
                        .map(verifying::verify)
                        .toList();
                if (mend && own.stream().anyMatch(each -> !each.toMend().isEmpty())) {
                    print(lading.err(), own);
                    Launch launch = new Launch(lading, services, project, written);
                    mended &= mend(services, launch, ledgers, own);
                    List<String> stale = StaleSteps.after(
                            launch.definition(),
                            own.stream()
                                    .filter(each -> !each.toMend().isEmpty())
                                    .map(Verification::load)
                                    .toList(),
                            services.store().pipelines().applied());
                    UndoCommand.printReaders(json ? lading.err() : lading.out(), stale);
                    own = own.stream()
                            .map(each -> each.toMend().isEmpty()
                                    ? each
                                    : verifying.verify(definition
                                            .pipeline()
                                            .load(each.load())
                                            .orElseThrow()))
                            .toList();
                }
                found.addAll(own);
            }
        }
        if (json) {
            lading.out().println(WebJson.write(found));
        } else {
            print(lading.out(), found);
            lading.out().println(verdict(found));
        }
        return mended && found.stream().allMatch(Verification::holds) ? 0 : 1;
    }

    private List<Definition> chosen(Services services, List<Definition> project) {
        if (pipeline != null || project.size() == 1) {
            return List.of(RunCommand.choose(project, pipeline));
        }
        return only.isEmpty()
                ? project
                : List.of(RunCommand.choose(
                        project,
                        project.stream()
                                .filter(each -> each.pipeline().tableSets().stream()
                                        .anyMatch(set -> set.name().equals(only.get(0))))
                                .findFirst()
                                .orElseGet(() -> services.pipelineWith(project, only.get(0)))
                                .pipeline()
                                .name()));
    }

    private boolean mend(Services services, Launch launch, Ledgers ledgers, List<Verification> found) {
        ControlStore store = services.store();
        return new Verifying(store, ledgers, services.engine(), launch.definition(), launch.folder())
                .mends(found, lading().user()).stream()
                        .allMatch(request ->
                                launch.carryAside(holder -> store.runs().submit(request.apply(holder))) == 0);
    }

    private static void print(PrintWriter out, List<Verification> found) {
        Rows table = Tables.of(
                out,
                List.of("load", "table", "result", "compared", "missing", "extra", "different", "kept", "newer"),
                false);
        found.forEach(each -> table.add(List.of(
                each.load(),
                each.table(),
                each.result(),
                each.compared(),
                each.missing(),
                each.extra(),
                each.different(),
                each.kept(),
                each.newer())));
        table.end();
        for (Verification each : found.stream()
                .filter(each ->
                        !each.differences().isEmpty() || !each.unchecked().isEmpty())
                .toList()) {
            out.println(System.lineSeparator() + Printable.line(each.load() + " into " + each.table()));
            each.unchecked().forEach(words -> out.println(Printable.lines(words.indent(2))));
            Map<String, Integer> printed = new HashMap<>();
            each.differences().stream()
                    .filter(row -> printed.merge(row.kind(), 1, Integer::sum) <= MOST_PRINTED)
                    .forEach(row -> out.println(Printable.line("  " + spell(row))));
            if (printed.values().stream().anyMatch(rows -> rows > MOST_PRINTED)) {
                out.println("  --json lists more of them.");
            }
        }
        out.println();
    }

    private static String spell(Verification.Difference row) {
        return String.format(Locale.ROOT, "%-9s  ", row.kind())
                + Stream.of(
                                row.key() == null && row.place() == null
                                        ? "a row, which has no key to name it by"
                                        : row.key(),
                                row.place(),
                                row.columns().isEmpty() ? null : "in " + String.join(", ", row.columns()),
                                row.cause())
                        .filter(Objects::nonNull)
                        .collect(joining("  "));
    }

    private static boolean differsOnlyInRejects(Verification found) {
        return found.missing() + found.extra() + found.different()
                == found.differences().stream()
                        .filter(row -> String.valueOf(row.cause()).startsWith("rejected"))
                        .count();
    }

    private String verdict(List<Verification> found) {
        Function<Verification.Result, Long> count =
                result -> found.stream().filter(each -> each.result() == result).count();
        long differing = count.apply(Verification.Result.DIFFERS);
        long unchecked = count.apply(Verification.Result.UNCHECKED) + count.apply(Verification.Result.FAILED);
        return "Tables that agree with their sources: " + count.apply(Verification.Result.AGREES) + " of "
                + found.size() + "."
                + (unchecked == 0 ? "" : " Not checked: " + unchecked + ".")
                + (differing == 0
                        ? ""
                        : mend || found.stream().allMatch(VerifyCommand::differsOnlyInRejects)
                                ? " A mend loads no row that is still rejected: correct it at its source, or the load."
                                : " To correct the others, add --mend.");
    }
}
