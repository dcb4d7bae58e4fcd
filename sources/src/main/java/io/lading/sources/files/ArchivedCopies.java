package io.lading.sources.files;

import io.lading.common.definition.FilePattern;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.source.Receipt;
import io.lading.common.source.SourcePart;
import io.lading.sources.blob.Blob;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files that went to the archive unloaded, since their content had been loaded under another name. */
final class ArchivedCopies {
    /** What the archive adds to a name that it has already. */
    private static final Pattern SUFFIX = Pattern.compile("\\.[0-9a-f]{12}(\\.\\d+)?$");

    private ArchivedCopies() {}

    /** Under the names that they came with. Only a file that has no receipt, and the size of one that has, is read. */
    static List<SourcePart> in(Archive archive, List<Receipt> receipts) {
        FilePattern pattern = archive.source().pattern();
        String inbox = pattern.fixedFolder();
        Set<String> names =
                receipts.stream().map(receipt -> receipt.part().name()).collect(Collectors.toSet());
        Set<Long> sizes =
                receipts.stream().map(receipt -> receipt.part().sizeBytes()).collect(Collectors.toSet());
        Set<String> contents =
                receipts.stream().map(receipt -> receipt.part().sha256()).collect(Collectors.toSet());
        List<SourcePart> copies = new ArrayList<>();
        for (Blob file : list(archive, Arrivals.depthOf(pattern.anyRunGlob().substring(inbox.length())))) {
            String name = inbox
                    + SUFFIX.matcher(file.name().substring(archive.folder().length()))
                            .replaceFirst("");
            if (!names.contains(name) && sizes.contains(file.sizeBytes())) {
                copies.add(SourcePart.of(name, file.sizeBytes(), Arrivals.sha256(archive.store(), file.name())));
            }
        }
        return copies.stream()
                .filter(copy -> contents.contains(copy.sha256()))
                .distinct()
                .toList();
    }

    private static List<Blob> list(Archive archive, int depth) {
        try {
            return archive.store().list(archive.folder(), "", depth);
        } catch (LadingException e) {
            // The folder is made with the first file that goes there.
            if (e.code() != ErrorCode.SOURCE_MISSING) {
                throw e;
            }
            return List.of();
        }
    }
}
