package io.lading.worker.outside;

import static java.util.Objects.requireNonNull;

import io.lading.common.concurrent.Background;
import io.lading.common.control.Outcome;
import io.lading.common.control.Reservations.Result;
import io.lading.common.database.Catalog;
import io.lading.common.database.RunParameters;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.definition.Arrival;
import io.lading.common.definition.FilePattern;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Template;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import io.lading.engine.spi.Fences;
import io.lading.engine.spi.StepContext;
import io.lading.sources.blob.BlobStore;
import io.lading.sources.blob.BlobStores;
import io.lading.sources.blob.Drafts;
import io.lading.sources.export.ExportFile;
import io.lading.worker.ledger.StepMarks;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * Delivers an export once. Its files are written as drafts, the ledger notes that they are whole, and only then are they published. A
 * successor publishes those drafts that are still there, so a file that its reader has taken away does not come again.
 */
public final class ExportRunner {
    private final Session session;
    private final Fences fences;
    private final StepMarks marks;
    private final ExportLedger ledger;
    private final SqlStep.Export export;
    private final RunParameters parameters;
    private final Settings settings;

    public ExportRunner(StepContext context, StepMarks marks, SqlStep.Export export, ZoneId zone, Settings settings) {
        this.session = context.session();
        this.fences = context.fences();
        this.marks = marks;
        this.ledger = new ExportLedger(marks);
        this.export = export;
        this.parameters = new RunParameters(marks.run().values(), zone);
        this.settings = settings;
    }

    public Result run() {
        Optional<StepMarks.Mark> done = marks.readDone();
        if (done.isPresent()) {
            return new Result(Outcome.COMPLETED, done.get().rowsAffected(), null);
        }
        String name =
                export.file().fill(parameters.values(), parameters.zone(), Template.DAY, ExportRunner::withinName);
        try (BlobStore store = BlobStores.open(
                new FilePattern(name), export.server(), marks.run().projectFolder(), settings)) {
            Drafts drafts = store.drafts();
            ExportLedger.Begun earlier = ledger.find().orElse(null);
            if (earlier != null && earlier.stage() == ExportLedger.Stage.PUBLISHING) {
                return finish(store, earlier, name);
            }
            boolean isReady = earlier != null
                    && earlier.stage() == ExportLedger.Stage.WRITTEN
                    && earlier.data().name().equals(name)
                    && drafts.exists(name, earlier.data().token());
            if (earlier != null) {
                discard(
                        drafts,
                        isReady
                                ? earlier.companions()
                                : Stream.concat(Stream.of(earlier.data()), earlier.companions().stream())
                                        .toList());
            }
            ExportLedger.Begun whole = withCompanions(drafts, isReady ? requireNonNull(earlier) : write(drafts, name));
            publishData(drafts, whole);
            for (ExportLedger.Draft companion : whole.companions()) {
                drafts.publish(companion.name(), companion.token());
            }
            return delivered(whole, "");
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = e instanceof UncheckedIOException ? requireNonNull(e.getCause()) : e;
            throw new LadingException(
                    ErrorCode.EXPORT_FAILED,
                    "Cannot write " + name + " (" + cause.getClass().getSimpleName() + ": " + cause.getMessage()
                            + "). Check the room there and the worker's rights, and resume.",
                    e);
        } catch (LadingException e) {
            throw e.code() == ErrorCode.EXPORT_FAILED
                    ? new LadingException(e.code(), "Cannot export to " + name + ": " + e.getMessage() + ".", e)
                    : e;
        }
    }

    /** Publishes what an earlier attempt has not. */
    private Result finish(BlobStore store, ExportLedger.Begun earlier, String name) throws IOException {
        ExportLedger.Draft data = earlier.data();
        if (!new FilePattern(data.name()).store().equals(new FilePattern(name).store())) {
            throw new LadingException(
                    ErrorCode.EXPORT_FAILED,
                    "an earlier attempt was delivering " + data.name()
                            + ". Put 'file' back and resume, or start a new run");
        }
        Drafts drafts = store.drafts();
        boolean wasPublished = !drafts.exists(data.name(), data.token());
        if (!wasPublished) {
            publishData(drafts, earlier);
        } else if (store.find(data.name()).isEmpty()) {
            discard(drafts, earlier.companions());
            return delivered(
                    earlier,
                    " An earlier attempt was publishing it, and it is not there now, so it was not sent again. Ask its reader whether it came.");
        }
        for (ExportLedger.Draft companion : earlier.companions()) {
            if (drafts.exists(companion.name(), companion.token())) {
                drafts.publish(companion.name(), companion.token());
            }
        }
        return delivered(earlier, wasPublished ? " An earlier attempt had delivered it." : "");
    }

    private Result delivered(ExportLedger.Begun export, String more) {
        fences.commit(ledger.delivered(export.rows()));
        return new Result(
                Outcome.COMPLETED, export.rows(), "Exported to " + export.data().name() + "." + more);
    }

    private ExportLedger.Begun write(Drafts drafts, String name) throws IOException {
        ExportLedger.Draft data = new ExportLedger.Draft(name, drafts.begin(name));
        AtomicReference<ExportLedger.Begun> written = new AtomicReference<>();
        try {
            fences.commit(ledger.begin(new ExportLedger.Begun(ExportLedger.Stage.WRITING, data, List.of(), 0, "")));
            // Whatever the query changes commits with the note that its rows are in the file.
            session.transaction(() -> {
                ExportFile.Written file = fill(drafts, data);
                ExportLedger.Begun whole = new ExportLedger.Begun(
                        ExportLedger.Stage.WRITTEN, data, List.of(), file.rows(), file.control());
                written.set(whole);
                fences.commit(ledger.written(whole, file));
            });
        } catch (RuntimeException e) {
            // Once all is written, only the ledger can tell whether that has been noted.
            if (written.get() == null) {
                discard(drafts, List.of(data));
            }
            throw e;
        }
        return requireNonNull(written.get());
    }

    private ExportFile.Written fill(Drafts drafts, ExportLedger.Draft data) {
        try (OutputStream out = drafts.write(data.name(), data.token())) {
            ExportFile file = new ExportFile(export, out);
            Optional<Table> table = Optional.ofNullable(export.table()).map(this::unmasked);
            session.stream(
                    table.map(found -> Sql.of("SELECT * FROM {} t", found.rows(session.dialect())))
                            .orElseGet(() -> parameters.bind(session.dialect(), requireNonNull(export.query()))),
                    result -> file.begin(new Catalog(session)
                            .describe(result.getMetaData()).stream()
                                    .map(column -> asDeclared(column, table))
                                    .toList()),
                    file::read,
                    file::write);
            return file.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An earlier file's marker and control file must not vouch for this one. They go first, since in Azure their drafts go with them. */
    private ExportLedger.Begun withCompanions(Drafts drafts, ExportLedger.Begun written) throws IOException {
        List<ExportLedger.Draft> all = new ArrayList<>();
        for (Arrival.Companion companion : Stream.of(export.control(), export.ready())
                .filter(Objects::nonNull)
                .toList()) {
            String name = companion.of(written.data().name());
            all.add(new ExportLedger.Draft(name, drafts.begin(name)));
        }
        fences.commit(ledger.note(written.at(ExportLedger.Stage.WRITTEN, all)));
        for (int place = all.size() - 1; place >= 0; place--) {
            ExportLedger.Draft companion = all.get(place);
            drafts.withdraw(companion.name());
            try (OutputStream out = drafts.write(companion.name(), companion.token())) {
                out.write((place == 0 && export.control() != null ? written.control() : "")
                        .getBytes(StandardCharsets.UTF_8));
            }
        }
        if (!drafts.exists(written.data().name(), written.data().token())) {
            throw new IOException("its draft has been removed");
        }
        ExportLedger.Begun whole = written.at(ExportLedger.Stage.PUBLISHING, all);
        fences.commit(ledger.note(whole));
        return whole;
    }

    private void publishData(Drafts drafts, ExportLedger.Begun whole) throws IOException {
        ExportLedger.Draft data = whole.data();
        try {
            drafts.publish(data.name(), data.token());
        } catch (IOException | LadingException e) {
            // A draft that waits for a resume could be cleared away, and must not then pass for delivered.
            if (!(e instanceof LadingException known && known.code().isTemporary())
                    && drafts.exists(data.name(), data.token())) {
                fences.commit(ledger.note(whole.at(ExportLedger.Stage.WRITTEN, whole.companions())));
            }
            throw e;
        }
    }

    /** A result may give a time more digits than its column has. */
    private static TableColumn asDeclared(TableColumn column, Optional<Table> table) {
        return table.flatMap(found -> found.column(column.name()))
                .filter(declared -> declared.type() != null && declared.type().isMoment())
                .orElse(column);
    }

    private Table unmasked(TableName wanted) {
        Table table = new Catalog(session)
                .find(wanted)
                .orElseThrow(() ->
                        new LadingException(ErrorCode.TABLE_MISSING, "There is no table " + wanted + " to export."));
        table.columns().stream().filter(TableColumn::masked).findFirst().ifPresent(column -> {
            throw column.cannotBeUnmasked(table);
        });
        return table;
    }

    private static void discard(Drafts drafts, List<ExportLedger.Draft> all) {
        all.forEach(draft -> Background.attempt("Removing the draft of " + draft.name(), () -> {
            try {
                drafts.discard(draft.name(), draft.token());
            } catch (IOException e) {
                throw new LadingException(ErrorCode.EXPORT_FAILED, e.toString(), e);
            }
        }));
    }

    private static String withinName(String value) {
        if (value.matches("(?s)\\.{0,2}|.*[\\\\\\p{Cc}].*|(.*/)?\\.\\.(/.*)?|/.*|[A-Za-z]\\w*:/.*")) {
            throw new UsageException(
                    "A value of the run is '" + value + "', which in an export's 'file' could lead to another folder.");
        }
        return value;
    }
}
