package io.lading.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lading.common.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartIT {
    private Tools tools;

    @BeforeEach
    void findHelm(@TempDir Path folder) {
        Tools.assumePresent("helm");
        tools = new Tools(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{podSecurityContext: null, podLabels: null, extraEnv: null, extraEnvFrom: null}",
                Chart.EVERYTHING
            })
    void itPassesLint(String values) {
        new Chart(tools, values).helm("lint", "--strict").end().succeeds();
    }

    @Test
    void itRunsThisVersionOfTheImage() {
        String image = new Chart(tools, "{}")
                .render()
                .pod("Deployment", "worker")
                .at("/containers/0/image")
                .asText();
        assertThat(image.replace(':', ' '))
                .isEqualTo(tools.run(Image.FILES.resolve("bin/lading"), "--version")
                        .strip());
    }

    @Test
    void aWorkersGracePeriodOutlastsItsDrain() {
        JsonNode pod =
                new Chart(tools, "worker: {drainSeconds: 7200000}").render().pod("Deployment", "worker");
        assertThat(pod.at("/containers/0/env").toString())
                .contains("{\"name\":\"LADING_DRAIN\",\"value\":\"7200000s\"}");
        assertThat(pod.get("terminationGracePeriodSeconds").asLong()).isGreaterThan(7_200_060);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
     jdbc:sqlserver://sql.example.com;databaseName=dw                      | mssql      | database=dw host=sql.example.com port=1433
     jdbc:sqlserver://sql:14330;encrypt=strict;DATABASE={north;dw}         | mssql      | database=north;dw host=sql.default.svc port=14330
     jdbc:sqlserver://;serverName=a.example.com;portNumber=2;databaseName=b | mssql      | database=b host=a.example.com port=2
     jdbc:sqlserver://a.example.com\\DW:5000;databaseName=b                | mssql      | database=b host=a.example.com port=5000
     jdbc:postgresql://pg.example.com/dw?sslmode=verify-full               | postgresql | dbName=dw host=pg.example.com port=5432 sslmode=verify-full
     """)
    void theScalerFindsTheDatabaseByItsUrl(String url, String type, String address) {
        Chart.Manifests manifests =
                new Chart(tools, "worker: {keda: {enabled: true}}\ndatabase: {url: " + Json.write(url) + "}").render();

        assertThat(manifests.trigger().get("type").asText()).isEqualTo(type);
        assertThat(manifests
                        .trigger()
                        .get("metadata")
                        .propertyStream()
                        .filter(each -> !each.getKey().matches("query|target.*"))
                        .map(each -> each.getKey() + "=" + each.getValue().asText())
                        .collect(joining(" ")))
                .isEqualTo(address);
        assertThat(manifests
                        .get("ScaledObject", "worker")
                        .at("/spec/minReplicaCount")
                        .asInt(-1))
                .isZero();
        assertThat(manifests.get("Deployment", "worker").get("spec").has("replicas"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
     database: {url: ""}                                                  | Set database.url
     database: {url: "jdbc:sqlserver://a;Password=b"}                     | holds a password
     database: {existingSecret: ""}                                       | Set database.existingSecret
     kafka: {bootstrapServers: ""}                                        | Set kafka.bootstrapServers
     auth: {existingSecret: ""}                                           | Set auth.existingSecret
     worker: {replica: 3}                                                 | replica
     extraEnv: [{name: LADING_DRAIN, value: 1m}]                          | Take it out of extraEnv
            {database: {url: 'jdbc:sqlserver://a;integratedSecurity=true'}, worker: {keda: {enabled: true}}} | authenticationRef
            project: {image: a, configMaps: [{name: b}]}                         | not both
     {database: {url: 'jdbc:sqlserver://a\\b'}, worker: {keda: {enabled: true}}} | named instance
     """)
    void wrongValuesAreRefused(String values, String words) {
        new Chart(tools, values).helm("template", "lading").end().fails(words);
    }

    @Test
    void anIdentityNeedsNoSecret() {
        Chart chart = new Chart(
                tools,
                "database: {url: 'jdbc:sqlserver://a;authentication=ActiveDirectoryDefault', existingSecret: ''}");
        assertThat(chart.render().pod("Deployment", "worker").toString()).doesNotContain("secretKeyRef");
    }

    @Test
    void theScalerKeepsBusyWorkersWhenItFailsAndTakesAConnectionStringOfItsOwn() {
        Chart.Manifests manifests = new Chart(
                        tools,
                        "worker: {keda: {enabled: true, connectionSecret: scaler}}\ndatabase: {url: 'jdbc:sqlserver://sql\\dw'}")
                .render();
        assertThat(manifests
                        .get("ScaledObject", "worker")
                        .at("/spec/fallback/behavior")
                        .asText())
                .isEqualTo("currentReplicasIfHigher");
        assertThat(manifests.trigger().get("metadata").has("host")).isFalse();
        assertThat(manifests
                        .get("TriggerAuthentication", "worker")
                        .at("/spec/secretTargetRef")
                        .toString())
                .contains("\"parameter\":\"connectionString\"", "scaler")
                .doesNotContain("password");
    }
}
