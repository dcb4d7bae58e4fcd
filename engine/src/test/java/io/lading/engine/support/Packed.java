package io.lading.engine.support;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Makes zip archives and Parquet files. */
public final class Packed {
    private Packed() {}

    /** Each member's name, and then its text or its bytes. */
    public static byte[] zip(Object... members) {
        return Io.get(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                for (int i = 0; i < members.length; i += 2) {
                    zip.putNextEntry(new ZipEntry((String) members[i]));
                    zip.write(
                            members[i + 1] instanceof String text
                                    ? text.getBytes(StandardCharsets.UTF_8)
                                    : (byte[]) members[i + 1]);
                }
            }
            return bytes.toByteArray();
        });
    }

    /** With the columns id and word. */
    public static byte[] parquetItems(List<Integer> ids) {
        return parquet("required int32 id; optional binary word (STRING);", ids, (id, row) -> row.append("id", id)
                .append("word", "w" + id));
    }

    /** In row groups of three. */
    public static <T> byte[] parquet(String fields, List<T> rows, BiConsumer<T, Group> fill) {
        MessageType schema = MessageTypeParser.parseMessageType("message test { " + fields + " }");
        return Io.get(() -> {
            Path file = Files.createTempFile("lading-test", ".parquet");
            Files.delete(file);
            try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withConf(new PlainParquetConfiguration())
                    .withType(schema)
                    .withCompressionCodec(CompressionCodecName.SNAPPY)
                    .withRowGroupRowCountLimit(3)
                    .build()) {
                for (T each : rows) {
                    Group row = new SimpleGroup(schema);
                    fill.accept(each, row);
                    writer.write(row);
                }
            }
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        });
    }
}
