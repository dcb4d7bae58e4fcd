package io.lading.sources.export;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Parquet with Snappy, in row groups that fit a small heap. */
final class ParquetExport implements RowWriter {
    private static final long GROUP_BYTES = 16 * 1024 * 1024;

    private final ParquetWriter<@Nullable String[]> parquet;

    ParquetExport(OutputStream out, List<Column> columns) throws IOException {
        this.parquet = new Builder(new Target(out), new Rows(columns))
                .withConf(new PlainParquetConfiguration())
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupSize(GROUP_BYTES)
                .withMinRowCountForPageSizeCheck(1)
                .withMaxRowCountForPageSizeCheck(100)
                .withDictionaryPageSize((int) Math.min(256 * 1024, GROUP_BYTES / 4 / columns.size()))
                .build();
    }

    @Override
    public void write(@Nullable String[] row) throws IOException {
        parquet.write(row);
    }

    @Override
    public void end() throws IOException {
        parquet.close();
    }

    private static final class Rows extends WriteSupport<@Nullable String[]> {
        private final List<Column> columns;
        private final List<ParquetField> fields;
        private @Nullable RecordConsumer record;

        Rows(List<Column> columns) {
            this.columns = columns;
            this.fields = columns.stream().map(ParquetField::of).toList();
        }

        @Override
        public WriteContext init(Configuration unused) {
            return init(new PlainParquetConfiguration());
        }

        @Override
        public WriteContext init(ParquetConfiguration unused) {
            return new WriteContext(
                    new MessageType(
                            "export", fields.stream().map(ParquetField::type).toList()),
                    Map.of());
        }

        @Override
        public void prepareForWrite(RecordConsumer consumer) {
            record = consumer;
        }

        @Override
        public void write(@Nullable String[] row) {
            RecordConsumer to = requireNonNull(record);
            to.startMessage();
            for (int i = 0; i < row.length; i++) {
                String value = row[i];
                if (value != null) {
                    to.startField(columns.get(i).name(), i);
                    add(to, i, value);
                    to.endField(columns.get(i).name(), i);
                }
            }
            to.endMessage();
        }

        private void add(RecordConsumer to, int place, String value) {
            try {
                fields.get(place).writer().accept(to, value);
            } catch (ArithmeticException | DateTimeException | NumberFormatException e) {
                throw RowWriter.cannotHold(
                        columns.get(place),
                        "is outside what Parquet holds. A time with seven digits of a second must lie between 1678 and 2261, so CAST it to six; CAST NaN and infinity to text");
            }
        }
    }

    private static final class Builder extends ParquetWriter.Builder<@Nullable String[], Builder> {
        private final Rows rows;

        Builder(OutputFile file, Rows rows) {
            super(file);
            this.rows = rows;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected WriteSupport<@Nullable String[]> getWriteSupport(Configuration unused) {
            return rows;
        }

        @Override
        protected WriteSupport<@Nullable String[]> getWriteSupport(ParquetConfiguration unused) {
            return rows;
        }
    }

    /** A stream as the one file that the library writes. */
    private static final class Target extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        Target(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int one) throws IOException {
            out.write(one);
            position++;
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
            position += length;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
