package io.lading.cli.project;

import static java.util.Objects.requireNonNullElse;

import io.lading.cli.output.Printable;
import io.lading.cli.wiring.Lading;
import io.lading.cli.wiring.Services;
import io.lading.cli.wiring.Subcommand;
import io.lading.common.database.Session;
import io.lading.common.definition.Resources;
import io.lading.common.definition.StepOptions;
import io.lading.common.definition.yaml.ProjectReader;
import io.lading.common.error.UsageException;
import io.lading.worker.estate.AgentJobs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Writes a pipeline from what is there already.",
        subcommands = ImportCommand.AgentJob.class)
public final class ImportCommand {

    @Command(name = "agent-job", description = "Writes a pipeline from the steps of a SQL Server Agent job.")
    static final class AgentJob extends Subcommand {
        @Parameters(paramLabel = "NAME")
        String job = "";

        @Option(
                names = "--connection",
                paramLabel = "NAME",
                description = "A connection to the job's server (default: warehouse).")
        String connection = StepOptions.WAREHOUSE;

        @Option(names = "--name", paramLabel = "NAME", description = "Of the pipeline (default: the job's).")
        @Nullable
        String name;

        @Override
        public Integer call() {
            Lading lading = lading();
            Resources resources = ProjectReader.readResources(lading.createFolder(), lading.environment());
            try (Services services = lading.services();
                    Session session = services.database(connection, resources).session()) {
                AgentJobs jobs = new AgentJobs(session);
                List<AgentJobs.JobStep> steps = jobs.steps(job);
                if (steps.isEmpty()) {
                    throw new UsageException("There is no job '" + job + "' with steps that this login may see.");
                }
                JobTranslation translation = new JobTranslation(
                        NewFiles.plainName(requireNonNullElse(name, job), "job"),
                        connection,
                        steps,
                        jobs.firstStep(job));
                NewFiles.write(lading, translation.files());
                translation.gaps().forEach(gap -> lading.err().println(Printable.line("To do: " + gap)));
                lading.err()
                        .println(
                                translation.gaps().isEmpty()
                                        ? "Its steps run one after another, as in the job. The job's schedule is not imported."
                                        : "The pipeline has enabled: false until these are done.");
            }
            return 0;
        }
    }
}
