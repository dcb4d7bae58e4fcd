package io.lading.common.definition.yaml;

import io.lading.common.definition.Trigger;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jgrapht.Graph;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** Finds pipelines that would start one another for ever, each by writing a table that triggers the next. */
final class TriggerLoops {
    private TriggerLoops() {}

    static void check(List<PipelineReader.Read> project) {
        Graph<String, DefaultEdge> starts = new DefaultDirectedGraph<>(DefaultEdge.class);
        project.forEach(read -> starts.addVertex(name(read)));
        for (PipelineReader.Read follower : project) {
            for (Trigger.WrittenTable cause :
                    follower.definition().pipeline().unattended().trigger().causes(Trigger.WrittenTable.class)) {
                project.stream()
                        .filter(writer -> !name(writer).equals(name(follower)))
                        .filter(writer -> writer.definition().dag().writes(cause.table()))
                        .forEach(writer -> starts.addEdge(name(writer), name(follower)));
            }
        }
        Set<String> looping = new TreeSet<>(new CycleDetector<>(starts).findCycles());
        project.stream().filter(read -> looping.contains(name(read))).forEach(read -> read.root()
                .get(PipelineKeys.TRIGGER)
                .problem("these pipelines would start one another for ever: " + String.join(", ", looping)
                        + "; take out one trigger"));
    }

    private static String name(PipelineReader.Read read) {
        return read.definition().pipeline().name();
    }
}
