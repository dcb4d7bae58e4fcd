package io.lading.cli.run;

import io.lading.cli.output.Printable;
import io.lading.cli.output.Tables;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Run;
import io.lading.common.definition.Repair;
import io.lading.common.error.UsageException;
import io.lading.engine.spi.UndoPlan;
import io.lading.server.http.WebJson;
import io.lading.server.operate.Undoing;
import io.lading.server.rows.Rows;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description = "Takes back what a run's loads did. Without --yes, it only shows what it would do.")
public final class UndoCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "The number of the run to take back.")
    long batchId;

    @Option(names = "--only", split = ",", paramLabel = "LOAD", description = "Undoes only these loads.")
    List<String> only = new ArrayList<>();

    @Option(names = "--file", paramLabel = "NAME", description = "Takes back only this delivery.")
    @Nullable
    String file;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Kept in the audit trail. Needed with --yes.")
    String reason = "";

    @Option(names = "--yes", description = "Does it.")
    boolean yes;

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    @Override
    public Integer call() {
        Lading lading = lading();
        if (yes && reason.isBlank()) {
            throw new UsageException(
                    "An undo needs --reason, with some words: they are what the next person on call reads.");
        }
        try (Services services = yes ? lading.services().withHeadStart() : lading.services()) {
            ControlStore store = services.store();
            Run run = findRun(store, batchId);
            Undoing undoing = new Undoing(store, services.ledgers(), services.engine(), run, only, file);
            Undoing.Outlook outlook = undoing.outlook();
            if (!yes || !outlook.possible()) {
                print(undoing);
                return outlook.possible() ? 0 : 1;
            }
            int status = new Launch(lading, services, undoing.definition(), undoing.folder())
                    .carry(
                            holder -> {
                                String key = Repair.TRIGGER + UUID.randomUUID();
                                return store.runs()
                                        .submitOnce(
                                                run.pipeline(),
                                                key,
                                                "",
                                                () -> undoing.request(key, lading.user(), holder),
                                                Undoing.audit(run, only, file, lading.user(), reason))
                                        .orElseThrow()
                                        .run();
                            },
                            json);
            printReaders(json ? lading.err() : lading.out(), outlook.runAgain());
            return status;
        }
    }

    private void print(Undoing undoing) {
        PrintWriter out = lading().out();
        Undoing.Outlook outlook = undoing.outlook();
        if (json) {
            out.println(WebJson.write(outlook));
            return;
        }
        if (!outlook.possible()) {
            lading().err().println(Printable.lines(undoing.whyNot() + "\nNothing was changed."));
            return;
        }
        Rows table = Tables.of(out, List.of("load", "table", "take out", "set back", "put back"), false);
        outlook.loads().forEach(plan -> plan.tables()
                .forEach(each -> table.add(
                        List.of(plan.load(), each.table(), each.deleted(), each.updated(), each.inserted()))));
        table.end();
        out.println();
        for (UndoPlan plan : outlook.loads()) {
            printNames(out, plan.load() + ", files that become UNDONE: ", plan.files());
            printNames(out, plan.load() + ", files that are loaded again: ", plan.reloaded());
        }
        printNames(
                out,
                "Positions that move back: ",
                outlook.loads().stream()
                        .filter(UndoPlan::movesPosition)
                        .map(UndoPlan::load)
                        .toList());
        printReaders(out, outlook.runAgain());
        out.println("Nothing was changed. To undo run " + batchId + ", add "
                + (reason.isBlank() ? "--reason TEXT --yes." : "--yes."));
    }

    static void printReaders(PrintWriter out, List<String> steps) {
        printNames(out, "SQL steps that read these tables, and have to be run again: ", steps);
    }

    private static void printNames(PrintWriter out, String label, List<String> names) {
        if (!names.isEmpty()) {
            out.println(Printable.line(label + String.join(", ", names)));
        }
    }
}
