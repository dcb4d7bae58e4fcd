package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.common.error.ErrorCode;
import io.lading.engine.support.Azurite;
import io.lading.engine.support.LoadContract;
import io.lading.engine.support.TestSftp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files on an SFTP server and in Azure. */
class RemoteStoresTest extends LoadContract {
    private void arriveAreLoadedOnceAndAreArchived(
            String root, BiConsumer<String, String> put, Supplier<List<String>> files) {
        Map.of(
                        "in/a [1] é%20.csv",
                        "id\n1\n2\n",
                        "in/a [1] é%20.ctl",
                        "2",
                        "in/c.csv",
                        "id\n3\n",
                        "in/d.csv.part",
                        "id\n5\n",
                        "in/deeper/d.csv",
                        "id\n4\n",
                        "in/deeper/d.ctl",
                        "1")
                .forEach(put);
        load(
                "{from: {files: '%s/in/*.csv', control: '{stem}.ctl', archive: '%1$s/done/items'}, columns: {id: int}, into: {table: items, mode: append}}"
                        .formatted(root));
        assertThat(dryRun().loads().get(0).counts().spell()).isEqualTo("staged 2, inserted 2");
        assertThat(run().succeeds().notes()).contains(root + "/in/c.csv waits for " + root + "/in/c.ctl");
        assertThat(files.get())
                .containsExactlyInAnyOrder(
                        "done/items/a [1] é%20.csv",
                        "done/items/a [1] é%20.ctl", "in/c.csv", "in/d.csv.part", "in/deeper/d.csv", "in/deeper/d.ctl");
        assertThat(run().succeeds().counts()).isEmpty();
        put.accept("in/c.ctl", "1");
        assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        assertThat(project.verify("items").compared()).isEqualTo(3);
        undo(3).succeeds();
        assertThat(contents("items")).containsExactly("1", "2");
    }

    @Test
    void overSftp(@TempDir Path root) {
        try (TestSftp server = new TestSftp(root)) {
            server.connect(project);
            arriveAreLoadedOnceAndAreArchived("sftp://vendor", server::put, server::files);
        }
        assertThat(run().fails("cannot be reached").codes()).containsExactly(ErrorCode.SOURCE_INTERRUPTED);
    }

    @Test
    void anAcceptedFileIsFetchedAgainOnlyOnceWhenItsReceiptProvesNothing(@TempDir Path root) throws IOException {
        load("{from: {files: 'sftp://vendor/*.csv'}, columns: {id: int}, into: {table: items, mode: append}}");
        try (TestSftp server = new TestSftp(root)) {
            server.connect(project);
            server.put("a.csv", "id\n1\n");
            Files.setLastModifiedTime(root.resolve("a.csv"), FileTime.fromMillis(1_000_000_000_000L));
            run().succeeds();
            assertThat(server.filesOpened()).isPositive();
            run().succeeds();
            assertThat(server.filesOpened()).isZero();

            // As the first release left it.
            warehouse.execute("UPDATE etl.lading_file SET store_version = NULL");
            run().succeeds();
            assertThat(server.filesOpened()).isPositive();
            run().succeeds();
            assertThat(server.filesOpened()).isZero();

            server.put("a.csv", "id\n2\n");
            run().succeeds();
            assertThat(contents("items")).containsExactly("1", "2");
        }
    }

    @Test
    void anSftpServerProvesItsKeyBeforeItGetsAPassword(@TempDir Path root) {
        load("{from: {files: 'sftp://vendor/~/in/*.csv'}, columns: {id: int}, into: {table: items, mode: append}}");
        try (TestSftp server = new TestSftp(root)) {
            server.put("in/a.csv", "id\n1\n");
            server.connect(project);
            project.edit("lading.yaml", TestSftp.fingerprint(), "SHA256:" + "A".repeat(43));
            run().fails("has not proved its 'host_key'", TestSftp.fingerprint());
            assertThat(server.passwordsSeen()).isZero();
            project.edit("lading.yaml", "host_key: 'SHA256:" + "A".repeat(43) + "', ", "");
            assertThatThrownBy(this::run).hasMessageContaining("needs its 'host_key'");
            server.connect(project);
            project.set("VENDOR_PASSWORD", "not-the-password");
            assertThat(run().fails("Cannot sign in").codes()).containsExactly(ErrorCode.SOURCE_UNREADABLE);
            project.write("key", TestSftp.privateKey("open sesame"));
            project.write(
                    "lading.yaml",
                    "connections: {" + server.connection("key: '${file:key}', passphrase: '${env:PHRASE}'") + "}");
            project.set("PHRASE", "wrong words");
            run().fails("Cannot sign in");
            project.set("PHRASE", "open sesame");
            assertThat(run().succeeds().counts()).isEqualTo("staged 1, inserted 1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"KEY", "SAS_TOKEN", "CONNECTION_STRING"})
    void inAzure(String login, @TempDir Path data) {
        try (Azurite server = new Azurite(data)) {
            server.connect(project);
            project.set("AZURE_STORAGE_KEY", "")
                    .set(
                            "AZURE_STORAGE_" + login,
                            Map.of(
                                            "KEY",
                                            Azurite.KEY,
                                            "SAS_TOKEN",
                                            "?" + server.signature(),
                                            "CONNECTION_STRING",
                                            server.connectionString())
                                    .get(login));
            arriveAreLoadedOnceAndAreArchived("az://feeds", server::put, server::names);
            project.set("AZURE_STORAGE_" + login, "").set("AZURE_STORAGE_KEY", "d3Jvbmc=");
            assertThat(run().fails("HTTP 403", "AZURE_STORAGE_KEY").codes())
                    .containsExactly(ErrorCode.SOURCE_UNREADABLE);
        }
        assertThat(run().fails("cannot be reached").codes()).containsExactly(ErrorCode.SOURCE_INTERRUPTED);
    }
}
