package io.lading.worker.outside;

import io.lading.common.settings.Secrets;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** The end of what a program prints, however much that is. */
final class OutputTail extends OutputStream {
    private static final int SHOWN_CHARS = 2000;
    /** More than is shown, so that a secret at the edge is whole when it is masked. */
    private static final int KEPT_BYTES = 64 * 1024;

    private byte[] kept = new byte[0];

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
        byte[] all = ArrayUtils.addAll(kept, Arrays.copyOfRange(bytes, from, from + length));
        kept = Arrays.copyOfRange(all, Math.max(0, all.length - KEPT_BYTES), all.length);
    }

    /** On lines of its own; empty if there was none. */
    synchronized String text() {
        String text = Secrets.redact(Secrets.redact(new String(kept, Charset.defaultCharset()))
                        .replaceAll("\\e\\[[\\d;]*[A-Za-z]|[\\p{Cc}&&[^\\n\\t]]", ""))
                .strip();
        return text.isEmpty()
                ? ""
                : "\n" + (text.length() > SHOWN_CHARS ? "..." + StringUtils.right(text, SHOWN_CHARS) : text);
    }
}
