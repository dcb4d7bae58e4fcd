package io.lading.cli;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Collections;
import org.apache.commons.lang3.StringUtils;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.Pseudograph;

/** A slice for each file. A sealed type and its subtypes have to name each other, so their files are one slice. */
final class SourceFiles implements SliceAssignment {
    private final Graph<String, DefaultEdge> sealed = new Pseudograph<>(DefaultEdge.class);
    private final ConnectivityInspector<String, DefaultEdge> families;

    SourceFiles(JavaClasses code) {
        for (JavaClass type : code) {
            sealed.addVertex(fileOf(type.getName()));
            Class<?> loaded = type.reflect();
            if (loaded.isSealed()) {
                for (Class<?> subtype : loaded.getPermittedSubclasses()) {
                    Graphs.addEdgeWithVertices(sealed, fileOf(type.getName()), fileOf(subtype.getName()));
                }
            }
        }
        this.families = new ConnectivityInspector<>(sealed);
    }

    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
        String file = fileOf(type.getBaseComponentType().getName());
        return sealed.containsVertex(file)
                ? SliceIdentifier.of(Collections.min(families.connectedSetOf(file)))
                : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
        return "source files";
    }

    private static String fileOf(String className) {
        return StringUtils.substringBefore(className, "$");
    }
}
