package io.lading.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.common.StorageSharedKeyCredential;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;

/** Microsoft's emulator of Azure Blob Storage, on loopback, with the container feeds. Without azurite-blob on the PATH, the test is skipped. */
public final class Azurite implements AutoCloseable {
    public static final String KEY =
            Base64.getEncoder().encodeToString("the key of this test".getBytes(StandardCharsets.UTF_8));

    private static final String ACCOUNT = "ladingtest";

    private final int port = Ports.free();
    private final Process process;
    private final BlobContainerClient container;

    public Azurite(Path data) {
        Programs.assumeOnPath("azurite-blob");
        ProcessBuilder builder = new ProcessBuilder(
                        "azurite-blob",
                        "--blobHost",
                        "127.0.0.1",
                        "--blobPort",
                        String.valueOf(port),
                        "--inMemoryPersistence",
                        "--disableTelemetry",
                        "--skipApiVersionCheck",
                        "--silent")
                .directory(data.toFile())
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("azurite.log").toFile());
        builder.environment().put("AZURITE_ACCOUNTS", ACCOUNT + ":" + KEY);
        process = Io.get(builder::start);
        Waits.patiently()
                .until(() -> !process.isAlive()
                        || Files.readString(data.resolve("azurite.log")).contains("successfully listens"));
        assertThat(data.resolve("azurite.log")).content().contains("successfully listens");
        container = new BlobServiceClientBuilder()
                .endpoint(endpoint())
                .credential(new StorageSharedKeyCredential(ACCOUNT, KEY))
                .buildClient()
                .createBlobContainer("feeds");
    }

    public void connect(ProjectFolder project) {
        project.set("AZURE_STORAGE_SERVICE_ENDPOINT", endpoint())
                .set("AZURE_STORAGE_ACCOUNT", ACCOUNT)
                .set("AZURE_STORAGE_KEY", KEY);
    }

    public String signature() {
        return container.generateSas(new BlobServiceSasSignatureValues(
                OffsetDateTime.now().plusDays(1), BlobContainerSasPermission.parse("racwdl")));
    }

    public String connectionString() {
        return "DefaultEndpointsProtocol=http;AccountName=%s;AccountKey=%s;BlobEndpoint=%s"
                .formatted(ACCOUNT, KEY, endpoint());
    }

    public void put(String name, String text) {
        container.getBlobClient(name).upload(BinaryData.fromString(text), true);
    }

    public List<String> names() {
        return container.listBlobs().stream().map(BlobItem::getName).toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private String endpoint() {
        return "http://127.0.0.1:" + port + "/" + ACCOUNT;
    }
}
