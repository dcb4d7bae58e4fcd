package io.lading.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.lading.cli.support.Project;
import io.lading.cli.support.Started;
import io.lading.engine.support.Io;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The chart with some values, beside the four that have to be set. */
record Chart(Tools tools, String values) {
    static final Path FOLDER = Project.CHECKOUT.resolve("helm/lading");
    static final String EVERYTHING = """
     worker: {keda: {enabled: true}}
     project: {image: "orders:1"}
     ingress: {enabled: true, className: nginx, host: lading.example.com, tlsSecret: tls}
     networkPolicy: {enabled: true, egress: [{ports: [{port: 1433}]}]}
     serviceMonitor: {enabled: true, labels: {release: prometheus}}
     podLabels: {team: data}
     extraEnv: [{name: ERP_USER, value: etl}]
     extraVolumes: [{name: inbox, persistentVolumeClaim: {claimName: inbox}}]
     extraVolumeMounts: [{name: inbox, mountPath: /project/inbox}]
     """;

    private static final String NEEDED = """
     database: {url: "jdbc:sqlserver://sql.example.com;databaseName=dw", existingSecret: database}
     kafka: {bootstrapServers: "kafka.example.com:9092"}
     auth: {existingSecret: tokens}
     """;

    Started helm(String... command) {
        return tools.start(Stream.of(
                        List.of("helm"),
                        List.of(command),
                        List.of(
                                FOLDER,
                                "-f",
                                tools.write("needed.yaml", NEEDED),
                                "-f",
                                tools.write("values.yaml", values)))
                .flatMap(List::stream)
                .toArray());
    }

    Manifests render() {
        String text = helm("template", "lading").end().succeeds().out();
        return new Manifests(Io.get(() -> new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(text)
                .readAll()));
    }

    record Manifests(List<JsonNode> all) {
        JsonNode get(String kind, String role) {
            return all.stream()
                    .filter(each -> each.path("kind").asText().equals(kind)
                            && each.at("/metadata/name").asText().equals("lading-" + role))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("no " + kind + " for " + role));
        }

        JsonNode pod(String kind, String role) {
            return get(kind, role).at("/spec/template/spec");
        }

        JsonNode trigger() {
            return get("ScaledObject", "worker").at("/spec/triggers/0");
        }
    }
}
