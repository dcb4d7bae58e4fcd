package io.lading.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.cli.support.Started;
import io.lading.common.text.Json;
import io.lading.engine.support.Io;
import io.lading.engine.support.Ports;
import io.lading.engine.support.Waits;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A real Kubernetes API server with its controllers, on loopback. It has no node, so no container starts. */
final class ControlPlane implements AutoCloseable {
    private static final String KUBECONFIG = """
     ---
     {apiVersion: v1, kind: Config, current-context: test,
      clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: certificates/apiserver.crt}}],
      users: [{name: test, user: {token: "%s"}}],
      contexts: [{name: test, context: {cluster: test, user: test, namespace: etl}}]}
     """;

    private final Tools tools;
    private final Deque<Started> processes = new ArrayDeque<>();

    ControlPlane(Tools tools) {
        this.tools = tools;
    }

    void start() {
        String etcd = "http://127.0.0.1:" + Ports.free();
        int port = Ports.free();
        String token = UUID.randomUUID().toString();
        Path key = tools.write("accounts.key", newKey());
        Path config = tools.write("kubeconfig", KUBECONFIG.formatted(port, token));
        processes.push(tools.start(
                "etcd",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=http://127.0.0.1:" + Ports.free(),
                "--unsafe-no-fsync"));
        processes.push(tools.start(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=10.96.0.0/24",
                "--cert-dir=certificates",
                "--authorization-mode=RBAC",
                "--token-auth-file=" + tools.write("tokens.csv", token + ",test,test,system:masters\n"),
                "--service-account-issuer=test",
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key));
        Waits.patiently()
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> tools.run("kubectl", "get", "--raw=/readyz"));
        processes.push(tools.start(
                "kube-controller-manager",
                "--kubeconfig=" + config,
                "--secure-port=0",
                "--leader-elect=false",
                "--controllers=deployment,replicaset,job,disruption,serviceaccount,garbagecollector"));
    }

    /** Has it know a kind that an operator would bring, with any fields. */
    void define(String group, String version, String kind) {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        tools.run("kubectl", "create", "-f", tools.write("kind.yaml", """
      ---
      {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %1$s.%2$s},
       spec: {group: %2$s, scope: Namespaced, names: {kind: %3$s, plural: %1$s}, versions: [{name: %4$s, served: true, storage: true,
         schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}
      """.formatted(plural, group, kind, version)));
    }

    List<JsonNode> list(String kinds) {
        return Json.read(tools.run("kubectl", "get", kinds, "-o", "json"), JsonNode.class)
                .get("items")
                .valueStream()
                .toList();
    }

    /** Reports of each new pod what a node would: a job's that it has succeeded, and any other that it is ready. Returns those. */
    List<JsonNode> actAsNode() {
        List<JsonNode> pending = list("pods").stream()
                .filter(pod -> pod.at("/status/phase").asText().equals("Pending"))
                .toList();
        for (JsonNode pod : pending) {
            String status = pod.at("/spec/restartPolicy").asText().equals("Never")
                    ? "{'status': {'phase': 'Succeeded'}}"
                    : "{'status': {'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'True'}]}}";
            tools.run(
                    "kubectl",
                    "patch",
                    "pod",
                    pod.at("/metadata/name").asText(),
                    "--subresource=status",
                    "--type=merge",
                    "-p",
                    status.replace('\'', '"'));
        }
        return pending;
    }

    @Override
    public void close() {
        processes.forEach(Started::kill);
    }

    private static String newKey() {
        byte[] key = Io.get(() -> KeyPairGenerator.getInstance("RSA"))
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        return "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                + "\n-----END PRIVATE KEY-----\n";
    }
}
