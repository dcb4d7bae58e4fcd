package io.lading.cli.ledger;

import io.lading.cli.Lading;
import io.lading.cli.Services;
import io.lading.cli.Subcommand;
import io.lading.cli.output.Printable;
import io.lading.cli.output.Rows;
import io.lading.common.control.Account;
import io.lading.common.database.Database;
import io.lading.common.database.Session;
import io.lading.common.definition.Definition;
import io.lading.common.definition.Load;
import io.lading.common.definition.Resources;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.UsageException;
import io.lading.worker.ledger.Ledgers;
import io.lading.worker.ledger.LoadLedger;
import io.lading.worker.ledger.LoadRecord;
import io.lading.worker.ledger.Receipts;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "checkpoint",
        description = "Deals with open loads, which are partly in their target, and with sources' positions.",
        subcommands = {CheckpointCommand.Reset.class, CheckpointCommand.Show.class, CheckpointCommand.Abandon.class})
public final class CheckpointCommand {
    private static void forEachOpenLoad(Lading lading, Services services, BiConsumer<LoadLedger, LoadRecord> action) {
        Resources resources = ProjectReader.readResources(lading.folder());
        Ledgers ledgers = services.ledgers();
        MigrateCommand.connections(lading).stream()
                .map(connection -> ledgers.open(connection, resources, lading.folder()))
                .distinct()
                .forEach(database -> {
                    try (Session session = database.session()) {
                        LoadLedger ledger = new LoadLedger(session);
                        ledger.open().forEach(load -> action.accept(ledger, load));
                    }
                });
    }

    @Command(
            name = "reset",
            description =
                    "Forgets a load's watermark or change-feed position, so that its next run reads the whole source.")
    static final class Reset extends Subcommand {
        @Parameters(paramLabel = "LOAD")
        String name = "";

        @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Kept in the audit trail.")
        String reason = "";

        @Override
        public Integer call() {
            Lading lading = lading();
            Definition definition = lading.readProject().stream()
                    .filter(each -> each.pipeline().load(name).isPresent())
                    .findFirst()
                    .orElseThrow(() -> new UsageException("The project has no load '" + name + "'."));
            Load load = definition.pipeline().load(name).orElseThrow();
            try (Services services = lading.services()) {
                Database database =
                        services.ledgers().open(load.options().connection(), definition.resources(), lading.folder());
                if (!database.call(session -> new Receipts(session).forgetPosition(load))) {
                    throw new UsageException("The load '" + name
                            + "' has no position. Positions are listed in the view etl.source_positions.");
                }
                services.store().audit(lading.user(), "reset", "load " + name, reason);
            }
            lading.out()
                    .println("The next run of " + name + " reads its whole source."
                            + (load.isRepeatable()
                                    ? ""
                                    : " It appends without a key, so empty "
                                            + load.target().table() + " first, or its rows are doubled."));
            return 0;
        }
    }

    @Command(name = "show", description = "Lists the open loads.")
    static final class Show extends Subcommand {
        @Option(names = "--json", description = "Prints JSON.")
        boolean json;

        @Override
        public Integer call() {
            Rows table = Rows.table(
                    lading().out(), List.of("load", "table", "batch_id", "staged", "loaded_through", "deleted"), json);
            try (Services services = lading().services()) {
                forEachOpenLoad(
                        lading(),
                        services,
                        (ledger, load) -> table.add(List.of(
                                load.name(),
                                load.table(),
                                load.batchId(),
                                load.account().staged(),
                                load.loadedThrough(),
                                load.account().deleted())));
            }
            table.end();
            return 0;
        }
    }

    @Command(
            name = "abandon",
            description = "Gives up an open load. What it has committed stays, and its files get no receipt.")
    static final class Abandon extends Subcommand {
        @Parameters(paramLabel = "LOAD")
        String name = "";

        @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Kept in the audit trail.")
        String reason = "";

        @Override
        public Integer call() {
            Lading lading = lading();
            AtomicBoolean found = new AtomicBoolean();
            try (Services services = lading.services()) {
                forEachOpenLoad(lading, services, (ledger, load) -> {
                    if (load.name().equalsIgnoreCase(name) && ledger.abandon(load)) {
                        found.set(true);
                        services.store()
                                .audit(
                                        lading.user(),
                                        "abandon",
                                        "load " + load.name() + " of run " + load.batchId(),
                                        reason);
                        Account account = ledger.reread(load).account();
                        lading.out()
                                .println(Printable.line(
                                        "Abandoned " + load.name() + " of run " + load.batchId() + ". What it did to "
                                                + load.table() + " stays: " + account.inserted() + " rows inserted, "
                                                + account.updated() + " updated, " + account.deleted() + " deleted."));
                        lading.out()
                                .println(
                                        "The next run takes its files again. An append without a key will double those rows unless you delete them first.");
                    }
                });
            }
            if (!found.get()) {
                throw new UsageException(
                        "There is no open load '" + name + "'. See: " + lading.commandLine("checkpoint show"));
            }
            return 0;
        }
    }
}
