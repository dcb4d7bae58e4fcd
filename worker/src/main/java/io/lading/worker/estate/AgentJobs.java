package io.lading.worker.estate;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Session;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a job's definition from Agent. */
public record AgentJobs(Session session) {

    /** The actions are Agent's: 1 quits with success, 2 with failure, 3 goes to the next step, and 4 to another. */
    public record JobStep(
            int id,
            String name,
            String subsystem,
            String command,
            @Nullable String database,
            int onSuccess,
            int onSuccessStep,
            int onFailure,
            int retries) {}

    public List<JobStep> steps(String job) {
        return session
                .query(
                        Remote.statement(session, "job-steps").with("job", job),
                        row -> new JobStep(
                                row.integer("step_id"),
                                row.text("step_name"),
                                row.text("subsystem"),
                                requireNonNullElse(row.textOrNull("command"), ""),
                                row.textOrNull("database_name"),
                                row.integer("on_success_action"),
                                row.integer("on_success_step_id"),
                                row.integer("on_fail_action"),
                                row.integer("retry_attempts")))
                .stream()
                .sorted(Comparator.comparingInt(JobStep::id))
                .toList();
    }

    public int firstStep(String job) {
        return session.first(Remote.statement(session, "job").with("job", job), row -> row.integer("start_step_id"))
                .orElse(1);
    }
}
