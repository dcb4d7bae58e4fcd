package io.lading.sources.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.lading.common.convert.FarTimes;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.SqlStep;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import io.lading.sources.jdbc.SourceValues;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Takes a query's rows as they arrive, writes them, and notes what a receipt and a control file need. */
public final class ExportFile {
    private static final int BUFFER_BYTES = 64 * 1024;
    /** A line of a control file that Lading reads back. */
    private static final Pattern TOTAL = Pattern.compile(
            "(?i)(?!(rows|row.?count|count|records|record.?count)=)[^=:,;|\\t\"#\\r\\n]+=-?\\d{1,38}(\\.\\d{1,18})?");

    private final SqlStep.Export export;
    private final MessageDigest digest = Sha256.digest();
    private final CountingOutputStream counted;
    private final OutputStream out;
    private List<Column> columns = List.of();
    private boolean[] isMoney = new boolean[0];
    private ColumnType.Kind[] kinds = new ColumnType.Kind[0];
    private final Map<Integer, BigDecimal> totals = new TreeMap<>();
    private @Nullable RowWriter writer;
    private long rows;

    /** Its size, its hash, and the text of its control file. */
    public record Written(long rows, long bytes, String sha256, String control) {}

    /** It never closes the stream. */
    public ExportFile(SqlStep.Export export, OutputStream stored) throws IOException {
        this.export = export;
        this.counted = new CountingOutputStream(new DigestOutputStream(CloseShieldOutputStream.wrap(stored), digest));
        this.out = new BufferedOutputStream(
                export.file().text().toLowerCase(Locale.ROOT).endsWith(".gz")
                        ? new GZIPOutputStream(counted, BUFFER_BYTES)
                        : counted,
                BUFFER_BYTES);
    }

    /** Before the first row. */
    public void begin(List<TableColumn> result) {
        if (writer != null
                || result.stream().anyMatch(column -> column.name().matches("|\\?column\\?"))
                || result.stream()
                                .map(column -> column.name().toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        < result.size()) {
            throw new LadingException(
                    ErrorCode.EXPORT_FAILED,
                    "its query has to give one result, in which each column has a name of its own. Name them with AS");
        }
        columns = result.stream()
                .map(column ->
                        Column.plain(column.name(), requireNonNullElse(column.type(), ColumnType.TEXT), false, true))
                .toList();
        kinds = columns.stream().map(column -> column.type().kind()).toArray(ColumnType.Kind[]::new);
        isMoney = new boolean[kinds.length];
        IntStream.range(0, kinds.length)
                .forEach(i -> isMoney[i] = result.get(i).typeName().equals("money"));
        IntStream.range(0, kinds.length)
                .filter(i -> export.control() != null
                        && (kinds[i] == ColumnType.Kind.INTEGER || kinds[i] == ColumnType.Kind.DECIMAL))
                .forEach(i -> totals.put(i, BigDecimal.ZERO));
        try {
            writer = switch (export.format()) {
                case JSONL -> new JsonLinesExport(out, columns);
                case PARQUET -> new ParquetExport(out, columns);
                case XLSX -> new WorkbookExport(out, columns);
                default -> new CsvExport(out, columns, export);
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public @Nullable String[] read(ResultSet row) throws SQLException {
        @Nullable String[] values = new String[kinds.length];
        for (int i = 0; i < values.length; i++) {
            String text = SourceValues.text(row, i + 1, kinds[i]);
            // SQL Server's driver writes a small decimal with an exponent.
            values[i] = text != null && isMoney[i]
                    ? amount(columns.get(i), text)
                    : text != null && kinds[i] == ColumnType.Kind.DECIMAL && text.indexOf('E') >= 0
                            ? new BigDecimal(text).toPlainString()
                            : text != null && columns.get(i).type().isTemporal() ? FarTimes.inWords(text) : text;
        }
        return values;
    }

    public void write(@Nullable String[] row) {
        rows++;
        totals.replaceAll((place, sum) ->
                row[place] != null && RowWriter.isFinite(row[place]) ? sum.add(new BigDecimal(row[place])) : sum);
        try {
            requireNonNull(writer).write(row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (LadingException e) {
            throw e.code() == ErrorCode.EXPORT_FAILED ? e.in("row " + rows) : e;
        }
    }

    public Written end() throws IOException {
        if (writer == null) {
            throw new LadingException(ErrorCode.EXPORT_FAILED, "its query gives no result");
        }
        writer.end();
        out.close();
        String control = Stream.concat(
                        Stream.of("rows=" + rows),
                        totals.entrySet().stream()
                                .map(total -> columns.get(total.getKey()).name() + "="
                                        + total.getValue().toPlainString())
                                .filter(line -> TOTAL.matcher(line).matches()))
                .collect(joining("\n", "", "\n"));
        return new Written(rows, counted.getByteCount(), HexFormat.of().formatHex(digest.digest()), control);
    }

    /** PostgreSQL spells money as its locale does. */
    private static String amount(Column column, String text) {
        if (!text.matches("-?(\\$[\\d,]+|\\d*)\\.\\d+")) {
            throw RowWriter.cannotHold(column, "is money in a spelling that is not certain. Cast it to numeric");
        }
        return text.replaceAll("[$,]", "");
    }
}
