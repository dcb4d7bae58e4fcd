package io.lading.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Started;
import io.lading.engine.support.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KubernetesIT {
    private Tools tools;

    @Test
    void theChartInstallsAndUpgradesWhereTheRestrictedLevelIsEnforced(@TempDir Path folder) {
        Tools.assumePresent("helm", "kubectl", "etcd", "kube-apiserver", "kube-controller-manager");
        tools = new Tools(folder);
        try (ControlPlane cluster = new ControlPlane(tools)) {
            cluster.start();
            defineOperatorsKinds(cluster);
            tools.run("kubectl", "create", "namespace", "etl");
            tools.run("kubectl", "label", "namespace", "etl", "pod-security.kubernetes.io/enforce=restricted");
            Waits.patiently()
                    .untilAsserted(() -> tools.call("kubectl", "run", "plain", "--image=lading", "--dry-run=server")
                            .fails("violates PodSecurity"));

            String fromConfigMaps = "project: {configMaps: [{name: top}, {name: nightly, folder: pipelines}]}";
            assertThat(deploy(cluster, fromConfigMaps))
                    .containsExactlyInAnyOrder("coordinator", "coordinator", "worker", "worker", "migrate apply")
                    .endsWith("migrate apply");
            Waits.patiently().untilAsserted(() -> assertThat(cluster.list("poddisruptionbudgets"))
                    .map(budget -> budget.at("/status/disruptionsAllowed").asInt())
                    .containsExactly(1, 1));

            assertThat(deploy(cluster, Chart.EVERYTHING))
                    .contains("project coordinator", "project worker")
                    .endsWith("project migrate apply");
            assertThat(cluster.list("ingresses,networkpolicies,servicemonitors,scaledobjects,triggerauthentications"))
                    .hasSize(5);
        }
    }

    /** -Dcrds=DIR checks against the operators' own definitions. */
    private void defineOperatorsKinds(ControlPlane cluster) {
        String own = System.getProperty("crds");
        if (own != null) {
            tools.run("kubectl", "create", "-f", own);
        } else {
            cluster.define("keda.sh", "v1alpha1", "ScaledObject");
            cluster.define("keda.sh", "v1alpha1", "TriggerAuthentication");
            cluster.define("monitoring.coreos.com", "v1", "ServiceMonitor");
        }
    }

    /** Returns the containers of each pod that was admitted, in turn. */
    private List<String> deploy(ControlPlane cluster, String values) {
        List<String> pods = new ArrayList<>();
        Started helm = new Chart(tools, values).helm("upgrade", "--install", "--wait", "--timeout=100s", "lading");
        Waits.patiently().pollInterval(Duration.ofMillis(300)).until(() -> {
            cluster.actAsNode()
                    .forEach(pod -> pods.add(Stream.of("/spec/initContainers", "/spec/containers")
                            .flatMap(part -> pod.at(part).valueStream())
                            .map(container -> container.get("name").asText())
                            .collect(joining(" "))));
            return !helm.isAlive();
        });
        helm.end().succeeds();
        return pods;
    }
}
