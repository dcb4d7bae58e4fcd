package io.lading.worker.estate;

import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.definition.SqlStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An execution in the SSIS catalog, known by its id. */
record SsisExecution(SqlStep.SsisPackage ssis, Function<String, Optional<Sql>> runValues) implements Remote {
    private static final String PROJECT_PARAMETER = "$Project::";
    private static final Set<String> SYSTEM_PARAMETERS = Set.of(
            "LOGGING_LEVEL",
            "DUMP_ON_ERROR",
            "DUMP_ON_EVENT",
            "DUMP_EVENT_CODE",
            "CALLER_INFO",
            "CUSTOMIZED_LOGGING_LEVEL");
    /** The catalog takes a value only in its parameter's own type, which a name may give as dtexec's do: Days(Int64). */
    private static final Pattern TYPED_NAME =
            Pattern.compile("(?:\\$(?:Project|Package)::)?(.+?)(?:\\((\\w+)\\))?", Pattern.DOTALL);

    private static final int OF_PROJECT = 20;
    private static final int OF_PACKAGE = 30;
    private static final int OF_SYSTEM = 50;
    private static final List<String> STATUSES = List.of(
            "is not in the catalog",
            "was created",
            "is running",
            "was cancelled",
            "failed",
            "is pending",
            "ended unexpectedly",
            "succeeded",
            "is stopping",
            "completed without succeeding");

    @Override
    public String prepare(Session session) {
        return String.valueOf(session.count(Remote.statement(session, "create-execution")
                .with("folder", ssis.folder())
                .with("project", ssis.project())
                .with("package", ssis.name())
                .with("reference", ssis.reference())
                .with("narrow", ssis.use32Bit())));
    }

    @Override
    public void start(Session session, String execution) {
        ssis.parameters().forEach((name, value) -> {
            Matcher typed = TYPED_NAME.matcher(name);
            String bare = typed.matches() ? typed.group(1) : name;
            int owner = name.startsWith(PROJECT_PARAMETER)
                    ? OF_PROJECT
                    : SYSTEM_PARAMETERS.contains(bare) ? OF_SYSTEM : OF_PACKAGE;
            String type = typed.matches() && typed.group(2) != null
                    ? SqlStep.SsisPackage.SQL_TYPES.get(typed.group(2))
                    : owner == OF_SYSTEM && value instanceof Integer ? "smallint" : null;
            Sql bound = value instanceof String text && text.startsWith(":")
                    ? runValues.apply(text.substring(1)).orElse(Sql.value(text))
                    : Sql.value(value);
            session.execute(statement(session, "set-parameter", execution)
                    .with("owner", Sql.number(owner))
                    .with("name", bare)
                    .with("value", type == null ? bound : Sql.of("CAST({} AS {})", bound, Sql.text(type))));
        });
        session.execute(statement(session, "start-execution", execution));
    }

    /** A package that fails raises no error, so only its status tells. */
    @Override
    public State state(Session session, String execution) {
        int status = session.first(statement(session, "execution-status", execution), row -> row.integer("status"))
                .orElse(0);
        Phase phase =
                switch (status) {
                    case 1 -> Phase.NOT_STARTED;
                    case 2, 5, 8 -> Phase.RUNNING;
                    case 7 -> Phase.SUCCEEDED;
                    default -> Phase.FAILED;
                };
        List<String> lines = new ArrayList<>(List.of("Execution " + execution + " of " + ssis.name() + " "
                + (status < STATUSES.size() ? STATUSES.get(status) : "has status " + status) + "."));
        if (phase == Phase.FAILED) {
            lines.addAll(session.query(statement(session, "execution-errors", execution), row -> row.text("message")
                    .strip()));
        }
        return new State(phase, String.join("\n", lines));
    }

    @Override
    public void stop(Session session, String execution) {
        session.execute(statement(session, "stop-execution", execution));
    }

    private static Sql statement(Session session, String name, String execution) {
        return Remote.statement(session, name).with("execution", Long.parseLong(execution));
    }
}
