package io.lading.engine.lifecycle;

import static java.util.stream.Collectors.joining;

import io.lading.common.error.ErrorCode;
import io.lading.common.source.SourcePart;
import io.lading.engine.ledger.Premises;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts that a run takes, in the order in which their rows count; or why it has to stop and ask. */
record Choice(List<SourcePart> parts, String note, Premises.@Nullable Doubt doubt, Action.@Nullable Fail refusal) {
    private static final int MOST_NAMED = 5;

    static Choice of(List<SourcePart> parts) {
        return new Choice(parts, "", null, null);
    }

    /** For a mend. */
    static Choice ofAccepted(List<SourcePart> parts, List<Premises.Gone> gone) {
        String note = gone.isEmpty()
                ? ""
                : "An earlier delivery under this name is gone or overwritten, so its rows were not compared: "
                        + names(gone.stream()
                                .map(each -> SourcePart.named(each.name()))
                                .toList()) + ".";
        return new Choice(parts, note, gone.isEmpty() ? null : new Premises.Doubt(note, List.of(), false, gone), null);
    }

    static Choice refused(ErrorCode code, String message) {
        return new Choice(List.of(), "", null, new Action.Fail(code, message));
    }

    Choice noting(String more) {
        return new Choice(parts, (note + " " + more).strip(), doubt, refusal);
    }

    static String names(List<SourcePart> parts) {
        return parts.stream().limit(MOST_NAMED).map(SourcePart::name).collect(joining(", "))
                + (parts.size() > MOST_NAMED ? " and " + (parts.size() - MOST_NAMED) + " more" : "");
    }
}
