package io.lading.engine.lifecycle;

import static io.lading.common.dag.Node.Part.ACCEPT;
import static io.lading.common.dag.Node.Part.LOAD;
import static io.lading.common.dag.Node.Part.STAGE;
import static io.lading.common.dag.Node.Part.VALIDATE;
import static io.lading.engine.ledger.LoadRecord.Phase.ABANDONED;
import static io.lading.engine.ledger.LoadRecord.Phase.CHECKED;
import static io.lading.engine.ledger.LoadRecord.Phase.DONE;
import static io.lading.engine.ledger.LoadRecord.Phase.STAGED;
import static io.lading.engine.ledger.LoadRecord.Phase.STAGING;
import static io.lading.engine.ledger.LoadRecord.Phase.VALIDATED;
import static io.lading.engine.lifecycle.Action.Question.CAN_RESUME;
import static io.lading.engine.lifecycle.Action.Question.HAS_THIS_SHARD;
import static io.lading.engine.lifecycle.Action.Question.IS_SHARDED;
import static io.lading.engine.lifecycle.Action.Question.PREMISES_HOLD;
import static io.lading.engine.lifecycle.Action.Question.STAGING_HAS_ALL_ROWS;
import static io.lading.engine.lifecycle.Action.Question.STAGING_HAS_ANY_ROW;
import static io.lading.engine.lifecycle.Action.Question.STAGING_IS_CLAIMED;
import static io.lading.engine.lifecycle.Given.MONDAY;
import static io.lading.engine.lifecycle.Given.TUESDAY;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.dag.Node;
import io.lading.common.source.SourcePart;
import io.lading.engine.lifecycle.LoadFacts.Progress;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each row is some facts, and the action that follows from them. Stage starts staging anew, and Keep goes on with the rows there. */
class LoadLifecycleTest {
    private static final SourcePart MONDAY_AGAIN = SourcePart.of("again.csv", 1, MONDAY.sha256());
    private static final SourcePart MONDAY_CHANGED = SourcePart.of(MONDAY.name(), 1, "changed");
    private static final SourcePart TABLE = SourcePart.named("erp");

    @TestFactory
    Stream<DynamicTest> whatARunTakes() {
        return Stream.of(
                row(stage("merge"), "AskSource"),
                row(stage("merge").offers(MONDAY, TUESDAY), "Stage monday.csv tuesday.csv"),
                row(stage("merge").offers(MONDAY, TUESDAY).accepted(MONDAY), "Stage tuesday.csv"),
                row(stage("merge").offers(MONDAY).accepted(MONDAY), "Skip"),
                row(stage("merge").offers(MONDAY_AGAIN).accepted(MONDAY), "Skip"),
                row(stage("merge").offers(MONDAY, MONDAY_AGAIN), "Stage again.csv"),
                row(stage("merge").offers(MONDAY).accepted(MONDAY).startsOver(), "Stage monday.csv"),
                row(stage("merge").offers(MONDAY).accepted(MONDAY, MONDAY_CHANGED), "Stage monday.csv"),
                row(stage("append").offers(MONDAY).accepted(MONDAY, MONDAY_CHANGED), "Skip"),
                row(stage("merge").offers(), "Skip"),
                row(stage("merge").offers(day(2)).accepted(day(1), day(3)), "Stage 2026-12-02.csv 2026-12-03.csv"),
                row(stage("merge").offers(day(2)).accepted(day(1), day(3)).gone(day(3)), "Stage 2026-12-02.csv"),
                row(stage("replace").offers(day(1), day(2)), "Stage 2026-12-02.csv"),
                row(stage("replace").offers(day(1)).lastExtract(day(2)), "Skip"),
                row(stage("replace").offers(TUESDAY).lastExtract(MONDAY, TUESDAY), "Skip"),
                row(stage("merge").offers().overdue(), "Fail SOURCE_LATE"),
                row(stage("merge").offers(MONDAY).overdue(), "Stage monday.csv"),
                row(stage("merge").offers(MONDAY).rejectsToRetry(), "Stage rejects monday.csv"),
                row(stage("replace").offers(MONDAY).rejectsToRetry(), "Stage monday.csv"),
                row(stage("replace").offers(MONDAY).lastExtract(MONDAY), "Skip"),
                row(stage("replace").offers(MONDAY, TUESDAY).lastExtract(MONDAY), "Stage tuesday.csv"),
                row(stage("table").offers(TABLE).accepted(TABLE), "Stage erp"),
                row(stage("view").offers(), "Stage"));
    }

    @TestFactory
    Stream<DynamicTest> whatBecomesOfStagedRows() {
        return Stream.of(
                row(stage("merge").record(STAGING), "STAGING_HAS_ALL_ROWS"),
                row(stage("merge").record(STAGING).no(STAGING_HAS_ALL_ROWS), "AskSource"),
                row(held(STAGE, "merge").record(STAGING), "IS_SHARDED"),
                row(held(STAGE, "merge").record(STAGING).yes(IS_SHARDED), "FINISH_SHARDS"),
                row(held(STAGE, "merge").record(STAGING, MONDAY).no(IS_SHARDED).offers(MONDAY), "CAN_RESUME"),
                row(
                        held(STAGE, "merge")
                                .record(STAGING, MONDAY)
                                .no(IS_SHARDED)
                                .offers(MONDAY)
                                .yes(CAN_RESUME),
                        "Keep monday.csv"),
                row(
                        held(STAGE, "table")
                                .record(STAGING, TABLE)
                                .no(IS_SHARDED)
                                .offers(TABLE)
                                .no(CAN_RESUME),
                        "Stage erp"),
                row(
                        held(STAGE, "merge")
                                .record(STAGING, MONDAY)
                                .no(IS_SHARDED)
                                .offers(MONDAY_CHANGED),
                        "Stage monday.csv"),
                row(held(STAGE, "merge").record(STAGED), "Complete"),
                row(new Given(LOAD, "table").record(VALIDATED).yes(STAGING_HAS_ALL_ROWS), "PREMISES_HOLD"),
                row(
                        held(LOAD, "table")
                                .record(VALIDATED, TABLE)
                                .no(PREMISES_HOLD)
                                .offers(TABLE),
                        "Stage erp"),
                row(held(VALIDATE, "merge").record(VALIDATED, MONDAY).resumed().offers(MONDAY), "Keep monday.csv"),
                row(
                        held(VALIDATE, "merge")
                                .record(VALIDATED, MONDAY)
                                .resumed()
                                .offers(MONDAY, TUESDAY),
                        "Stage monday.csv tuesday.csv"),
                row(held(VALIDATE, "merge").record(VALIDATED, MONDAY).resumed().offers(), "Fail SOURCE_MISSING"),
                row(
                        held(VALIDATE, "merge")
                                .recordOfOtherColumns(VALIDATED, MONDAY)
                                .offers(MONDAY),
                        "Stage monday.csv"),
                row(held(LOAD, "table").record(VALIDATED, TABLE).resumed().offers(TABLE), "Keep erp"),
                row(held(LOAD, "table").record(CHECKED, TABLE).resumed().offers(TABLE), "Stage erp"),
                row(held(STAGE, "merge").record(DONE).reprocessed(), "COPY_TEXT"),
                row(stage("merge").record(DONE).reprocessed().no(STAGING_HAS_ALL_ROWS), "Complete"),
                row(stage("table").record(DONE).reprocessed(), "AskSource"));
    }

    @TestFactory
    Stream<DynamicTest> howALoadGoesOn() {
        return Stream.of(
                row(new Given(VALIDATE, "merge").record(STAGED), "STAGING_HAS_ANY_ROW"),
                row(new Given(VALIDATE, "merge").record(STAGED).yes(STAGING_HAS_ANY_ROW), "VALIDATE"),
                row(new Given(VALIDATE, "merge").record(VALIDATED).done(Progress.VALIDATED), "Complete"),
                row(new Given(LOAD, "merge"), "AskSource"),
                row(new Given(LOAD, "merge").record(VALIDATED).no(STAGING_HAS_ALL_ROWS), "AskSource"),
                row(held(LOAD, "merge").record(VALIDATED), "CHECK"),
                row(held(LOAD, "merge").record(CHECKED), "VALIDATE"),
                row(held(LOAD, "merge").recordOfOtherRules(VALIDATED), "VALIDATE"),
                row(new Given(LOAD, "merge").record(CHECKED).done(Progress.CHECKED), "PUBLISH"),
                row(new Given(LOAD, "view").record(CHECKED).done(Progress.CHECKED), "OFFER_VIEW"),
                row(new Given(LOAD, "merge").record(DONE), "Complete"),
                row(new Given(LOAD, "merge").record(ABANDONED), "Fail LOAD_ABANDONED"));
    }

    @TestFactory
    Stream<DynamicTest> openLoadsComeFirst() {
        return Stream.of(
                row(stage("merge").openInAnEarlierRun(), "FinishOpenLoad"),
                row(stage("merge").openInThisRun(), "Complete"),
                row(stage("merge").openInThisRun().reprocessed(), "FinishOpenLoad"),
                row(new Given(LOAD, "merge").openInThisRun(), "FinishOpenLoad"));
    }

    @TestFactory
    Stream<DynamicTest> aViewIsAcceptedAsItWasOffered() {
        return Stream.of(
                row(new Given(ACCEPT, "unread").record(CHECKED), "Skip"),
                row(held(ACCEPT, "view").record(CHECKED), "ACCEPT_VIEW"),
                row(new Given(ACCEPT, "view").record(CHECKED).no(STAGING_HAS_ALL_ROWS), "Fail STAGING_LOST"),
                row(new Given(ACCEPT, "view"), "Fail STAGING_LOST"),
                row(new Given(ACCEPT, "view").record(DONE), "Complete"));
    }

    @TestFactory
    Stream<DynamicTest> aShardStagesOnlyItsOwnShare() {
        return Stream.of(
                row(stage("merge").shard(), "Idle"),
                row(stage("merge").shard().record(STAGED), "Idle"),
                row(stage("merge").shard().recordOfOtherColumns(STAGING), "Idle"),
                row(stage("merge").shard().record(STAGING).no(STAGING_IS_CLAIMED), "Idle"),
                row(
                        stage("merge")
                                .shard()
                                .record(STAGING)
                                .yes(STAGING_IS_CLAIMED)
                                .no(HAS_THIS_SHARD),
                        "Idle"),
                row(shardWithShare(), "StageShard"),
                row(shardWithShare().resumed().offers(MONDAY), "StageShard"),
                row(shardWithShare().resumed().offers(MONDAY_CHANGED), "Idle"));
    }

    private static SourcePart day(int day) {
        return SourcePart.of("2026-12-0" + day + ".csv", 1, "day " + day);
    }

    private static Given stage(String load) {
        return new Given(STAGE, load);
    }

    private static Given held(Node.Part part, String load) {
        return new Given(part, load).yes(STAGING_HAS_ALL_ROWS).yes(PREMISES_HOLD);
    }

    private static Given shardWithShare() {
        return stage("merge")
                .shard()
                .record(STAGING, MONDAY)
                .yes(STAGING_IS_CLAIMED)
                .yes(HAS_THIS_SHARD);
    }

    private static DynamicTest row(Given given, String action) {
        return DynamicTest.dynamicTest(action, () -> assertThat(spell(LoadLifecycle.next(given.facts())))
                .isEqualTo(action));
    }

    private static String spell(Action action) {
        if (action instanceof Action.Stage stage) {
            return stage.extract().parts().stream()
                    .map(part -> " " + part.name())
                    .collect(joining("", stage.keepsRows() ? "Keep" : "Stage", ""));
        }
        if (action instanceof Action.Fail fail) {
            return "Fail " + fail.code();
        }
        return action instanceof Enum<?> constant
                ? constant.name()
                : action.getClass().getSimpleName();
    }
}
