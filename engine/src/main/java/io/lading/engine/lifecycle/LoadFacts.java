package io.lading.engine.lifecycle;

import io.lading.common.dag.Dag;
import io.lading.common.dag.Node;
import io.lading.common.definition.Load;
import io.lading.engine.ledger.LoadRecord;
import io.lading.engine.spi.RunContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a load's step does next.
 *
 * @param open loads that are partly in their targets: this one's, and any in the tables that the step writes
 * @param record the ledger's, of this load in this run
 * @param progress what this attempt has done itself
 * @param source null until it has been asked
 */
public record LoadFacts(
        Node.LoadPart step,
        Dag dag,
        RunContext run,
        List<LoadRecord> open,
        @Nullable LoadRecord record,
        Progress progress,
        Map<Action.Question, Boolean> answers,
        @Nullable SourceFacts source) {
    public enum Progress {
        NOTHING,
        STAGED,
        VALIDATED,
        CHECKED,
        WRITTEN
    }

    /** At the start of an attempt. */
    public static LoadFacts of(
            Node.LoadPart step, Dag dag, RunContext run, List<LoadRecord> open, @Nullable LoadRecord record) {
        return new LoadFacts(step, dag, run, open, record, Progress.NOTHING, Map.of(), null);
    }

    public LoadFacts with(Action.Question question, boolean answer) {
        Map<Action.Question, Boolean> all = new HashMap<>(answers);
        all.put(question, answer);
        return new LoadFacts(step, dag, run, open, record, progress, all, source);
    }

    public LoadFacts with(SourceFacts asked) {
        return new LoadFacts(step, dag, run, open, record, progress, answers, asked);
    }

    /** Work outdates the answers. */
    public LoadFacts after(Progress done, LoadRecord changed) {
        return new LoadFacts(step, dag, run, open, changed, done, Map.of(), null);
    }

    Load load() {
        return step.load();
    }

    /** The action that follows from the answer or, until there is one, the question. */
    Action given(Action.Question question, Function<Boolean, Action> then) {
        Boolean answer = answers.get(question);
        return answer == null ? question : then.apply(answer);
    }

    Action givenSource(@Nullable LoadRecord earlier, Function<SourceFacts, Action> then) {
        return source == null ? new Action.AskSource(earlier) : then.apply(source);
    }

    /** Whether a person has resumed the run since the record was written, and so may have corrected something. */
    boolean resumedSince(LoadRecord earlier) {
        return earlier.run().resumes() != run.resumes();
    }

    /** Whether a person has had the run's steps done again since. */
    boolean reprocessedSince(LoadRecord earlier) {
        return earlier.run().generation() < run.generation();
    }
}
