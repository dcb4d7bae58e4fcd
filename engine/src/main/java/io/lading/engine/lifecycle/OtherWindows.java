package io.lading.engine.lifecycle;

import io.lading.common.definition.Load;
import io.lading.common.definition.Target;
import io.lading.common.definition.Window;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.Premises;
import io.lading.engine.spi.RunContext;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the receipts for a target's other windows mean for this one. */
record OtherWindows(Load load, RunContext run, SourceFacts source) {

    Choice heed(Choice choice) {
        Instant start = Window.startOf(run.values().window());
        if (start == null || load.target().mode().replaces() != Target.Scope.WINDOW || choice.refusal() != null) {
            return choice;
        }
        TreeSet<Instant> loaded = starts(source.accepted());
        TreeSet<Instant> lost = starts(source.lost());
        lost.removeAll(loaded);
        lost.remove(start);
        Choice noted = lost.isEmpty()
                ? choice
                : choice.noting("The target is new, and lacks " + lost.size()
                        + " of the windows that were loaded, of which the first begins at " + lost.first()
                        + " and the last at " + lost.last() + ". Load them with: lading backfill --again");
        if (choice.parts().isEmpty()
                || run.forced()
                || load.target().key().isEmpty()
                || loaded.contains(start)
                || loaded.higher(start) == null) {
            return noted;
        }
        // A key has one row in the whole table, so in their order the later windows would have won.
        return new Choice(
                noted.parts(),
                noted.note(),
                new Premises.Doubt(
                        Choice.names(choice.parts())
                                + " has come late, and has keys that later windows have loaded since. Run this window with --force. If the later rows are to win, then load those windows with: lading backfill --again",
                        choice.parts().stream().map(SourcePart::name).toList(),
                        true),
                null);
    }

    private static TreeSet<Instant> starts(List<Receipt> receipts) {
        return receipts.stream()
                .flatMap(receipt -> Stream.ofNullable(receipt.windowStart()))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
