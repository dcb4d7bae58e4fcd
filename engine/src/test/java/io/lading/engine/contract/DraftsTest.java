package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.definition.FilePattern;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.engine.support.Azurite;
import io.lading.engine.support.ProjectFolder;
import io.lading.engine.support.S3Server;
import io.lading.engine.support.TestSftp;
import io.lading.sources.blob.Blob;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.BlobStores;
import io.lading.sources.blob.S3Drafts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each store publishes a draft whole, and only once. */
class DraftsTest {
    @TempDir
    Path folder;

    @Test
    void onADisk() throws IOException {
        holds(new ProjectFolder(folder), "");
    }

    @Test
    void overSftp(@TempDir Path root) throws IOException {
        try (TestSftp server = new TestSftp(root)) {
            ProjectFolder project = new ProjectFolder(folder);
            server.connect(project);
            holds(project, "sftp://vendor/");
        }
    }

    @Test
    void inAzure() throws IOException {
        try (Azurite server = new Azurite(folder)) {
            ProjectFolder project = new ProjectFolder(folder);
            server.connect(project);
            holds(project, "az://feeds/");
        }
    }

    @Test
    void inS3WhereALargeObjectIsCopiedInParts() throws IOException {
        try (S3Server server = new S3Server(folder)) {
            ProjectFolder project = new ProjectFolder(folder);
            server.connect(project);
            String text = "0123456789abcde\n".repeat(700_000);
            server.put("large", text);
            holds(project, "s3://feeds/");
            try (BlobStore store = open(project, "s3://feeds/")) {
                new S3Drafts(server.client())
                        .copyInParts(store.find("s3://feeds/large").orElseThrow(), "s3://feeds/copy", 5 * 1024 * 1024);
                assertThat(Arrays.equals(read(store, "s3://feeds/copy"), text.getBytes(StandardCharsets.UTF_8)))
                        .isTrue();
            }
        }
    }

    private static void holds(ProjectFolder project, String root) throws IOException {
        String name = root + "out/new folder/a*.csv";
        byte[] large = new byte[17_000_000];
        new Random(1).nextBytes(large);
        byte[] published = null;
        for (byte[] content : List.of(large, new byte[0], new byte[] {1})) {
            String token;
            try (BlobStore store = open(project, root)) {
                token = store.drafts().begin(name);
                try (OutputStream out = store.drafts().write(name, token)) {
                    out.write(content);
                }
                assertThat(Arrays.equals(store.exists(name) ? read(store, name) : null, published))
                        .as("what is seen before")
                        .isTrue();
            }
            try (BlobStore successor = open(project, root)) {
                assertThat(successor.drafts().exists(name, token)).isTrue();
                successor.drafts().publish(name, token);
                assertThat(successor.drafts().exists(name, token)).isFalse();
                assertThat(Arrays.equals(read(successor, name), content)).isTrue();
                assertThat(successor.list(root + "out/", "", 2))
                        .extracting(Blob::name)
                        .containsExactly(name);
                published = content;
                if (content.length == 1) {
                    successor.drafts().withdraw(name);
                    assertThat(successor.exists(name) || successor.drafts().exists(name, token))
                            .isFalse();
                }
            }
        }
    }

    private static byte[] read(BlobStore store, String name) throws IOException {
        try (InputStream in = store.open(name)) {
            return in.readAllBytes();
        }
    }

    private static BlobStore open(ProjectFolder project, String root) {
        return BlobStores.open(
                new FilePattern(root),
                ProjectReader.readResources(project.folder(), null)
                        .sftpServers()
                        .get("vendor"),
                project.folder(),
                project.settings());
    }
}
