package io.lading.coordinator.start;

import io.lading.common.control.Alert;
import io.lading.common.control.Applied;
import io.lading.common.control.ControlStore;
import io.lading.common.control.Run;
import io.lading.common.control.RunStatus;
import io.lading.common.dag.Definition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells of stored definitions that this release cannot read. Such a pipeline stands still, and the others go on. */
record UnreadableDefinitions(ControlStore store) {
    void look(List<Applied> pipelines) {
        Set<String> unreadable = new HashSet<>();
        for (Applied applied : pipelines) {
            Definition definition = applied.definition();
            if (!definition.isReadable()) {
                unreadable.add(applied.name());
                store.alerts()
                        .raise(Alert.Subject.of(applied)
                                .alert(
                                        Alert.Kind.UNREADABLE_DEFINITION,
                                        definition.hash(),
                                        definition.whyUnreadable(),
                                        "apply"));
            }
        }
        // Until its pipeline is applied anew, a coordinator of the newer release may yet carry such a run.
        store.schedule().foremostRuns().stream()
                .filter(run -> run.holder().isCluster()
                        && run.status() != RunStatus.STOPPING
                        && !unreadable.contains(run.pipeline()))
                .forEach(this::failIfUnreadable);
    }

    private void failIfUnreadable(Run run) {
        String problem = store.versions().get(run.versionHash()).problem();
        if (problem != null) {
            store.schedule()
                    .fail(
                            run,
                            "This release cannot read the definition that the run began with. A resume takes the applied one.\n"
                                    + problem);
        }
    }
}
