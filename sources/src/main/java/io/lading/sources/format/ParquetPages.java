package io.lading.sources.format;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.jspecify.annotations.Nullable;

/** One row group, a page of each column at a time. The library's own reader holds a whole group, which may be larger than the heap. */
final class ParquetPages implements PageReadStore {
    private static final int LARGEST_PAGE_BYTES = 256 * 1024 * 1024;
    private static final ParquetMetadataConverter ENCODINGS = new ParquetMetadataConverter();

    private final ParquetFile file;
    private final RowGroup group;
    private final ParquetCodecs codecs;
    private long heldBytes;

    ParquetPages(ParquetFile file, RowGroup group, ParquetCodecs codecs) {
        this.file = file;
        this.group = group;
        this.codecs = codecs;
    }

    @Override
    public long getRowCount() {
        return group.getNum_rows();
    }

    @Override
    public PageReader getPageReader(ColumnDescriptor column) {
        try {
            return new Pages(group.getColumns().stream()
                    .map(ColumnChunk::getMeta_data)
                    .filter(chunk -> chunk.getPath_in_schema().equals(List.of(column.getPath())))
                    .findFirst()
                    .orElseThrow());
        } catch (IOException e) {
            throw file.damaged(e);
        }
    }

    /** Those of one column. */
    private final class Pages implements PageReader {
        private final ColumnMetaData chunk;
        private final InputStream bytes;
        private @Nullable PageHeader next;
        private long valuesLeft;
        private int ownBytes;

        Pages(ColumnMetaData chunk) throws IOException {
            this.chunk = chunk;
            this.valuesLeft = chunk.getNum_values();
            // Writers give 0 for an offset that they do not have.
            this.bytes = file.bytesFrom(LongStream.of(chunk.getDictionary_page_offset(), chunk.getData_page_offset())
                    .filter(offset -> offset > 0)
                    .min()
                    .orElse(0));
        }

        @Override
        public long getTotalValueCount() {
            return chunk.getNum_values();
        }

        @Override
        public @Nullable DictionaryPage readDictionaryPage() {
            try {
                PageHeader header = header();
                if (header.getType() != PageType.DICTIONARY_PAGE) {
                    next = header;
                    return null;
                }
                byte[] page = unpacked(packed(header), header.getUncompressed_page_size());
                // It stays for the whole group.
                ownBytes = 0;
                int entries = header.getDictionary_page_header().getNum_values();
                if (entries > page.length) {
                    throw new EOFException();
                }
                return new DictionaryPage(
                        BytesInput.from(page),
                        entries,
                        ENCODINGS.getEncoding(header.getDictionary_page_header().getEncoding()));
            } catch (IOException e) {
                throw file.damaged(e);
            }
        }

        @Override
        public @Nullable DataPage readPage() {
            try {
                while (valuesLeft > 0) {
                    PageHeader header = header();
                    byte[] packed = packed(header);
                    DataPage page = header.getType() == PageType.DATA_PAGE
                            ? firstKind(header, packed)
                            : header.getType() == PageType.DATA_PAGE_V2 ? secondKind(header, packed) : null;
                    if (page != null && page.getValueCount() > 0) {
                        valuesLeft -= page.getValueCount();
                        return page;
                    }
                }
                return null;
            } catch (IOException e) {
                throw file.damaged(e);
            }
        }

        private DataPage firstKind(PageHeader header, byte[] packed) throws IOException {
            DataPageHeader about = header.getData_page_header();
            byte[] page = unpacked(packed, header.getUncompressed_page_size());
            return new DataPageV1(
                    BytesInput.from(page),
                    about.getNum_values(),
                    page.length,
                    null,
                    ENCODINGS.getEncoding(about.getRepetition_level_encoding()),
                    ENCODINGS.getEncoding(about.getDefinition_level_encoding()),
                    ENCODINGS.getEncoding(about.getEncoding()));
        }

        /** Its levels come first, and are never packed. */
        private DataPage secondKind(PageHeader header, byte[] packed) throws IOException {
            DataPageHeaderV2 about = header.getData_page_header_v2();
            int repetitions = about.getRepetition_levels_byte_length();
            int levels = repetitions + about.getDefinition_levels_byte_length();
            byte[] values = Arrays.copyOfRange(packed, levels, packed.length);
            return DataPageV2.uncompressed(
                    about.getNum_rows(),
                    about.getNum_nulls(),
                    about.getNum_values(),
                    BytesInput.from(packed, 0, repetitions),
                    BytesInput.from(packed, repetitions, levels - repetitions),
                    ENCODINGS.getEncoding(about.getEncoding()),
                    BytesInput.from(
                            about.isIs_compressed()
                                    ? unpacked(values, header.getUncompressed_page_size() - levels)
                                    : values),
                    null);
        }

        private PageHeader header() throws IOException {
            PageHeader header = next != null ? next : Util.readPageHeader(bytes);
            next = null;
            return header;
        }

        private byte[] packed(PageHeader header) throws IOException {
            int size = Math.max(header.getCompressed_page_size(), header.getUncompressed_page_size());
            heldBytes += size - ownBytes;
            ownBytes = size;
            if (size > LARGEST_PAGE_BYTES || heldBytes > Runtime.getRuntime().maxMemory() / 3) {
                throw file.refusal(
                        "has pages that expand past the limit, which is 256 MB for one, and a third of the heap for one of each column. Have it written with smaller pages, declare fewer columns, or give the worker more memory.");
            }
            byte[] packed = IOUtils.readFully(bytes, header.getCompressed_page_size());
            if (header.isSetCrc()) {
                CRC32 checksum = new CRC32();
                checksum.update(packed);
                if ((int) checksum.getValue() != header.getCrc()) {
                    throw file.refusal("is damaged: a page does not match its checksum. Ask for it again.");
                }
            }
            return packed;
        }

        private byte[] unpacked(byte[] packed, int size) throws IOException {
            return codecs.unpack(chunk.getCodec(), packed, size);
        }
    }
}
