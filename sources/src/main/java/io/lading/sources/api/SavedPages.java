package io.lading.sources.api;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.http.Answer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Responses that a test has as files, each under its path. */
record SavedPages(Path folder, String rows) implements Pages {
    @Override
    public String base() {
        return "http://test.invalid";
    }

    @Override
    public Page fetch(Call call) {
        Path file = Path.of(folder + call.url().getRawPath().replaceFirst("(/|\\.json)$", "") + ".json");
        try {
            return new Page(
                    call.url(),
                    new Answer(
                            HttpURLConnection.HTTP_OK,
                            HttpHeaders.of(Map.of(), (name, value) -> true),
                            Files.readAllBytes(file)),
                    rows,
                    false);
        } catch (IOException e) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISSING,
                    "A test reaches no API. It needs the response as JSON in " + file + ".",
                    e);
        }
    }
}
