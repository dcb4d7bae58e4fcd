package io.lading.deploy;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.lading.cli.support.Call;
import io.lading.cli.support.Started;
import io.lading.engine.support.Io;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Programs from the PATH. A test that needs one that is not there is skipped. */
record Tools(Path folder, Map<String, String> environment) {
    /** They know no cluster but the one that a test writes to the folder. */
    Tools(Path folder) {
        this(
                folder,
                Map.of(
                        "KUBECONFIG",
                        folder.resolve("kubeconfig").toString(),
                        "KUBECACHEDIR",
                        folder.resolve("cache").toString()));
    }

    static void assumePresent(String... programs) {
        for (String program : programs) {
            boolean present = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .anyMatch(each -> Files.isExecutable(Path.of(each, program)));
            if (!present) {
                System.out.println("Skipped a test of the deployment: " + program + " is not on the PATH.");
            }
            assumeTrue(present);
        }
    }

    Started start(Object... command) {
        List<String> words = Stream.of(command).map(String::valueOf).toList();
        return new Started(folder, Started.builder(words, environment).directory(folder.toFile()));
    }

    Call call(Object... command) {
        return start(command).end();
    }

    String run(Object... command) {
        return call(command).succeeds().out();
    }

    Path write(String name, String text) {
        return Io.get(() -> Files.writeString(folder.resolve(name), text));
    }
}
