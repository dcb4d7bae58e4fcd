package io.lading.server.api;

import io.javalin.http.Context;
import io.lading.common.control.Run;
import io.lading.server.http.Request;
import io.lading.server.http.Route;
import io.lading.server.query.Faults;
import io.lading.server.rows.CsvRows;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A run's rejected rows. */
record RejectRoutes(Backend backend) {

    List<Route> routes() {
        return List.of(
                Route.get("/runs/{run}/reject-causes", "Its faults by cause, the commonest first")
                        .paged(Faults.Cause.class, request -> request.paging()
                                .of(faults(request).causes())),
                filtered("/runs/{run}/rejects", "Its faults, by file and line")
                        .paged(Faults.Fault.class, request -> faults(request).page(request.paging())),
                filtered("/runs/{run}/rejects.csv", "All its faults, as CSV that is safe to open in a spreadsheet")
                        .csv(this::download));
    }

    private static Route.Draft filtered(String path, String summary) {
        return Route.get(path, summary)
                .query("load", "Only this load's.")
                .query("column", "Only this column's.")
                .query("rule", "Only this rule's, as its cause has it.")
                .query("error_type", "Only those of this type.");
    }

    private void download(Request request) {
        Faults faults = faults(request);
        Context context = request.context()
                .contentType("text/csv; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=rejects-" + request.path("run") + ".csv");
        Writer out = new OutputStreamWriter(context.outputStream(), StandardCharsets.UTF_8);
        try {
            // Without the mark, Excel reads UTF-8 as the local code page.
            out.write('\ufeff');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        faults.writeTo(new CsvRows(out, Faults.HEADER, true));
    }

    private Faults faults(Request request) {
        Run run = backend.run(request);
        return Faults.of(
                        run,
                        backend.store().versions().get(run.versionHash()),
                        backend.connections(),
                        run.projectFolder())
                .only(
                        request.textOrNull("load"),
                        request.textOrNull("column"),
                        request.textOrNull("error_type"),
                        request.textOrNull("rule"));
    }
}
