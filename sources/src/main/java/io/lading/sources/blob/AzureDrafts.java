package io.lading.sources.blob;

import static io.lading.sources.blob.AzureAccount.ask;
import static io.lading.sources.blob.AzureAccount.unlessGone;

import com.azure.core.util.Context;
import com.azure.storage.blob.models.Block;
import com.azure.storage.blob.models.BlockListType;
import com.azure.storage.blob.specialized.BlockBlobClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Uncommitted blocks, whose ids begin with the token. A commit drops those that it does not list, and Azure drops them all after a week. */
record AzureDrafts(AzureAccount account) implements Drafts {
    /** With a number of six digits, an id is as long as those of Azure's own tools. */
    private static final int TOKEN_LENGTH = 30;

    @Override
    public String begin(String name) {
        return UUID.randomUUID().toString().substring(0, TOKEN_LENGTH);
    }

    /** Block 0 is never committed. It stands for the draft, since an empty file has no other. */
    @Override
    public OutputStream write(String name, String token) {
        stage(name, token, 0, new byte[1]);
        return new PartStream((number, bytes) -> {
            if (bytes.length > 0) {
                stage(name, token, number, bytes);
            }
        });
    }

    @Override
    public boolean exists(String name, String token) {
        return staged(name).contains(id(token, 0));
    }

    @Override
    public void publish(String name, String token) throws IOException {
        Set<String> staged = staged(name);
        if (!staged.contains(id(token, 0))) {
            throw new IOException("another writer has dropped its blocks");
        }
        ask(name, () -> blocks(name)
                .commitBlockList(
                        IntStream.iterate(1, number -> number + 1)
                                .mapToObj(number -> id(token, number))
                                .takeWhile(staged::contains)
                                .toList(),
                        true));
    }

    /** The next commit of its name does that. */
    @Override
    public void discard(String name, String token) {}

    @Override
    public void withdraw(String name) {
        ask(name, () -> account.blob(name).deleteIfExists());
    }

    private void stage(String name, String token, int number, byte[] bytes) {
        ask(name, () -> blocks(name)
                .stageBlockWithResponse(
                        id(token, number),
                        new ByteArrayInputStream(bytes),
                        bytes.length,
                        null,
                        null,
                        null,
                        Context.NONE));
    }

    private Set<String> staged(String name) {
        return unlessGone(name, () -> blocks(name).listBlocks(BlockListType.UNCOMMITTED).getUncommittedBlocks().stream()
                        .map(Block::getName)
                        .collect(Collectors.toSet()))
                .orElse(Set.of());
    }

    private BlockBlobClient blocks(String name) {
        return account.blob(name).getBlockBlobClient();
    }

    private static String id(String token, int number) {
        return Base64.getEncoder()
                .encodeToString(
                        String.format(Locale.ROOT, "%s%06d", token, number).getBytes(StandardCharsets.US_ASCII));
    }
}
