package io.lading.worker.estate;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Session;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run of an Agent job. Agent gives it no id, so it is known as the first one requested after the last that was seen. */
record AgentRun(String job) implements Remote {
    private static final int SUCCEEDED = 1;

    private record Activity(
            String requested, boolean stopped, @Nullable Integer status, String message) {}

    @Override
    public String prepare(Session session) {
        Activity last = activity(session);
        if (!last.requested().isEmpty() && !last.stopped()) {
            throw new LadingException(
                    ErrorCode.ALREADY_RUNNING,
                    "The job '" + job + "' is running already, and not for this step. Resume when it has ended.");
        }
        return "after " + last.requested();
    }

    @Override
    public void start(Session session, String execution) {
        session.execute(Remote.statement(session, "start-job").with("job", job));
    }

    @Override
    public State state(Session session, String execution) {
        Activity now = activity(session);
        if (now.requested().isEmpty() || execution.equals("after " + now.requested())) {
            return new State(
                    Phase.NOT_STARTED,
                    "Agent shows no new run of the job '" + job
                            + "': it has restarted, or the login, being neither the job's owner nor sysadmin, may not see it."
                            + " Check the job's history before you resume, which starts it again.");
        }
        if (!now.stopped() || now.status() == null) {
            return new State(
                    now.stopped() ? Phase.ENDING : Phase.RUNNING,
                    "The job '" + job + "' has stopped, and Agent gives no outcome. Check its history.");
        }
        return new State(
                now.status() == SUCCEEDED ? Phase.SUCCEEDED : Phase.FAILED, "Job '" + job + "': " + now.message());
    }

    @Override
    public void stop(Session session, String execution) {
        session.execute(Remote.statement(session, "stop-job").with("job", job));
    }

    private Activity activity(Session session) {
        return session.first(
                        Remote.statement(session, "job-activity").with("job", job),
                        row -> new Activity(
                                Objects.toString(row.instantOrNull("run_requested_date"), ""),
                                row.textOrNull("stop_execution_date") != null,
                                row.textOrNull("run_status") == null ? null : row.integer("run_status"),
                                requireNonNullElse(row.textOrNull("message"), "")))
                .orElse(new Activity("", false, null, ""));
    }
}
