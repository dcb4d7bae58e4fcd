package io.lading.common.definition;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text files.
 *
 * @param separator null if the header settles it
 * @param nulls spellings of NULL besides the empty field
 */
public record FileSource(
        FilePattern pattern,
        @Nullable String separator,
        Charset encoding,
        boolean header,
        boolean quoted,
        List<String> nulls,
        boolean newestOnly) {}
