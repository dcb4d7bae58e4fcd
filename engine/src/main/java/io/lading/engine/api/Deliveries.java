package io.lading.engine.api;

import static java.util.Objects.requireNonNull;

import io.lading.common.dag.Definition;
import io.lading.common.database.Migrations;
import io.lading.common.database.Session;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.Load;
import io.lading.common.definition.Pipeline;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Window;
import io.lading.common.error.ErrorCode;
import io.lading.common.source.Offer;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import io.lading.engine.api.Delivery.State;
import io.lading.engine.ledger.Receipts;
import io.lading.engine.lifecycle.Action;
import io.lading.engine.lifecycle.NewParts;
import io.lading.engine.lifecycle.SourceFacts;
import io.lading.engine.spi.RunContext;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Lists a load's receipts, and what the lifecycle makes of the parts that are on offer. */
final class Deliveries {
    /** Each costs a listing. Parts of further windows are judged together, as if one run met them all. */
    private static final int MOST_WINDOWS = 40;

    private final LoadSources sources;
    private final Session session;
    private final LoadRef next;
    private final Load load;
    private final Pipeline pipeline;
    private final Optional<Receipts> ledger;
    private final List<Receipt> receipts;
    private final Map<RunValues, Outlook> outlooks = new HashMap<>();

    /** By name and content. */
    private final Map<List<String>, Delivery> accepted = new LinkedHashMap<>();

    private final Map<String, Receipt> byContent = new HashMap<>();
    private final Map<String, String> lastContents = new HashMap<>();

    /**
     * What a run would do first.
     *
     * @param taken by their content
     * @param ofSeveralRuns whether the parts of all windows and parameters were on offer
     */
    private record Outlook(
            Action action,
            Map<String, SourcePart> taken,
            Set<SourcePart> chosen,
            boolean ofSeveralRuns,
            Offer.@Nullable Overdue overdue) {
        /** Each run takes its own part, whatever the content of another run's. */
        boolean takes(SourcePart part) {
            return ofSeveralRuns ? taken.containsKey(part.sha256()) : chosen.contains(part.identity());
        }
    }

    private Deliveries(LoadSources sources, Session session, Optional<Receipts> ledger, LoadRef next) {
        this.sources = sources;
        this.session = session;
        this.next = next;
        this.load = next.load();
        this.pipeline = next.definition().pipeline();
        this.ledger = ledger;
        this.receipts = ledger.map(known -> known.of(load)).orElse(List.of());
        for (Receipt receipt : receipts) {
            byContent.put(receipt.part().sha256(), receipt);
            lastContents.put(receipt.part().name(), receipt.part().sha256());
            accepted.put(nameAndContent(receipt.part()), row(receipt.part(), State.ACCEPTED, receipt, ""));
        }
    }

    static List<Delivery> of(
            LoadSources sources, Session session, Definition definition, Path folder, Load load, Instant now) {
        Optional<Receipts> ledger =
                Optional.of(new Receipts(session)).filter(any -> Migrations.LEDGER.isPresent(session));
        // What the pipeline leaves open of the next run is taken to be as in the last.
        RunValues before = ledger.flatMap(known -> known.lastCompleted(load))
                .map(last -> last.run().values())
                .orElse(new RunValues(0, null, Map.of()));
        Map<String, String> parameters = new HashMap<>(before.parameters());
        parameters.putAll(definition.pipeline().defaultParameters());
        RunValues values = new RunValues(0, definition.pipeline().windowAt(now).orElse(before.window()), parameters);
        return new Deliveries(
                        sources, session, ledger, new LoadRef(definition, load, RunContext.supposed(folder, values)))
                .list(now);
    }

    private List<Delivery> list(Instant now) {
        try (LoadSource source = sources.open(session, next)) {
            source.undoneParts()
                    .forEach(receipt -> accepted.put(
                            nameAndContent(receipt.part()),
                            new Delivery(
                                    load.name(),
                                    receipt.part().name(),
                                    State.UNDONE,
                                    receipt.part().sizeBytes(),
                                    receipt.batchId(),
                                    null,
                                    "not taken again until it changes, or is on offer to a run with --force")));
            SourceFacts facts = source.ask(true);
            Outlook ofAll = outlook(source, facts, load.source().dependsOnRun());
            List<Delivery> present = new ArrayList<>();
            facts.offer().heldBack().stream()
                    .filter(part -> !(part.hasArrived() && isAccepted(part)))
                    .forEach(part -> present.add(new Delivery(
                            load.name(),
                            part.name(),
                            State.WAITING,
                            part.sizeBytes(),
                            null,
                            null,
                            "waits " + part.awaited())));
            facts.offer().extract().parts().stream()
                    .sorted(Comparator.comparing(SourcePart::name).reversed())
                    .forEach(part -> judge(part, ownOutlook(part).orElse(ofAll)).ifPresent(present::add));
            source.connector().archivedCopies(receipts).forEach(copy -> {
                Receipt original = requireNonNull(byContent.get(copy.sha256()));
                present.add(row(
                        copy,
                        State.DUPLICATE,
                        original,
                        "the same as " + original.part().name() + ", and archived"));
            });
            present.sort(Comparator.comparing(Delivery::file));
            overdueToday(ofAll, now)
                    .ifPresent(overdue -> present.add(new Delivery(
                            load.name(),
                            overdue.expected(),
                            State.LATE,
                            null,
                            null,
                            null,
                            "expected by " + overdue.due() + " (" + pipeline.zone() + ")")));
            return Stream.concat(accepted.values().stream(), present.stream()).toList();
        }
    }

    /** Empty for a part that its receipt stands for. */
    private Optional<Delivery> judge(SourcePart part, Outlook outlook) {
        if (outlook.takes(part)) {
            return Optional.of(row(part, State.ARRIVED, null, ""));
        }
        if (accepted.containsKey(nameAndContent(part))) {
            return Optional.empty();
        }
        if (outlook.action() instanceof Action.Fail stop && stop.code() != ErrorCode.SOURCE_LATE) {
            return Optional.of(row(part, State.WAITING, null, stop.message()));
        }
        Receipt receipt = byContent.get(part.sha256());
        SourcePart same = receipt != null ? receipt.part() : outlook.taken().get(part.sha256());
        return Optional.of(
                same == null
                        ? row(part, State.SUPERSEDED, null, "a later delivery takes its place")
                        : row(part, State.DUPLICATE, receipt, "the same as " + same.name()));
    }

    /** That of the run which a new or changed part's name is for. */
    private Optional<Outlook> ownOutlook(SourcePart part) {
        if (!canTellRunsApart() || part.sha256().equals(lastContents.get(part.name()))) {
            return Optional.empty();
        }
        FilePattern pattern = load.source().namePattern().orElseThrow();
        RunValues values = next.run().values();
        Optional<RunValues> own = (values.window() != null || !pattern.needsWindow())
                        && pattern.matches(part.name(), values.window(), pipeline.zone(), values.parameters())
                ? Optional.of(values)
                : pattern.windowOf(part.name(), pipeline.period(), pipeline.zone(), values.parameters())
                        .map(this::valuesFor);
        return own.filter(each -> outlooks.containsKey(each) || outlooks.size() < MOST_WINDOWS)
                .map(this::outlookOf);
    }

    /** Nothing is due on a day when the pipeline is not meant to run. */
    private Optional<Offer.Overdue> overdueToday(Outlook ofAll, Instant now) {
        return pipeline.firstRunOnDayOf(now)
                .map(first -> ObjectUtils.max(first, now))
                .map(start -> load.source().needsWindow() && canTellRunsApart()
                        ? outlookOf(valuesFor(pipeline.windowAt(start)
                                .orElseGet(() -> pipeline.period().at(start.atZone(pipeline.zone())))))
                        : ofAll)
                .map(Outlook::overdue);
    }

    private boolean canTellRunsApart() {
        return load.source().dependsOnRun()
                && next.run()
                        .values()
                        .parameters()
                        .keySet()
                        .containsAll(pipeline.parameters().keySet());
    }

    private RunValues valuesFor(Window window) {
        return new RunValues(0, window, next.run().values().parameters());
    }

    private Outlook outlookOf(RunValues run) {
        return outlooks.computeIfAbsent(run, values -> {
            try (LoadSource source = sources.open(
                    session,
                    new LoadRef(
                            next.definition(),
                            load,
                            RunContext.supposed(next.run().projectFolder(), values)))) {
                return outlook(source, source.ask(false), false);
            }
        });
    }

    private Outlook outlook(LoadSource source, SourceFacts facts, boolean ofSeveralRuns) {
        Action action = source.firstAction(facts, List.of());
        Map<String, SourcePart> taken = new HashMap<>();
        Set<SourcePart> chosen = new HashSet<>();
        if (action instanceof Action.Stage stage) {
            stage.extract().parts().forEach(part -> {
                taken.put(part.sha256(), part);
                chosen.add(part.identity());
            });
        }
        // The next run finishes an open load before it chooses anything.
        ledger.map(known -> known.partlyLoaded(load))
                .orElse(List.of())
                .forEach(part -> facts.offer().extract().parts().stream()
                        .filter(same -> nameAndContent(same).equals(nameAndContent(part)))
                        .forEach(same -> {
                            Optional.ofNullable(taken.put(part.sha256(), same))
                                    .ifPresent(copy -> chosen.remove(copy.identity()));
                            chosen.add(same.identity());
                        }));
        // A window's file is not late once it has been loaded and archived.
        boolean isLate = action instanceof Action.Fail fail
                && fail.code() == ErrorCode.SOURCE_LATE
                && (ofSeveralRuns
                        || !load.source().needsWindow()
                        || new NewParts(load, source.ref().run(), facts).lacksDelivery());
        return new Outlook(
                action, taken, chosen, ofSeveralRuns, isLate ? facts.offer().overdue() : null);
    }

    private boolean isAccepted(Offer.HeldBack part) {
        return accepted.values().stream()
                .anyMatch(row -> row.file().equals(part.name()) && Objects.equals(row.bytes(), part.sizeBytes()));
    }

    private static List<String> nameAndContent(SourcePart part) {
        return List.of(part.name(), part.sha256());
    }

    private Delivery row(SourcePart part, State state, @Nullable Receipt receipt, String note) {
        return new Delivery(
                load.name(),
                part.name(),
                state,
                part.sizeBytes(),
                receipt == null ? null : receipt.batchId(),
                receipt == null ? null : receipt.acceptedAt().truncatedTo(ChronoUnit.SECONDS),
                note);
    }
}
