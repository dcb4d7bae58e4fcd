package io.lading.cli.project;

import static java.util.stream.Collectors.joining;

import io.lading.cli.output.Printable;
import io.lading.common.definition.StepOptions;
import io.lading.worker.estate.AgentJobs.JobStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An Agent job's steps as a pipeline. What has no counterpart is named as a gap, and keeps the pipeline from running. */
final class JobTranslation {
    private static final int QUIT_WITH_SUCCESS = 1;
    private static final int QUIT_WITH_FAILURE = 2;
    private static final int NEXT_STEP = 3;
    private static final int OTHER_STEP = 4;
    /** Agent writes a dtexec argument as "\"text\"" if it has special characters. */
    private static final String ARGUMENT = "(\"\\\\\".*?\\\\\"\"|\"[^\"]*\"|[^\\s;]+)";

    private static final Pattern PACKAGE = Pattern.compile("(?i)/ISSERVER\\s+" + ARGUMENT);
    private static final Pattern PARAMETER = Pattern.compile("(?i)/Par(?:ameter)?\\s+" + ARGUMENT + ";" + ARGUMENT);
    private static final Pattern REFERENCE = Pattern.compile("(?i)/ENVREFERENCE\\s+(\\d+)");
    private static final Pattern SECRET = Pattern.compile("(?i)password|pwd|secret|token");

    private final String pipeline;
    private final Map<String, String> files = new TreeMap<>();
    private final List<String> gaps = new ArrayList<>();

    JobTranslation(String pipeline, String connection, List<JobStep> steps, int firstStep) {
        this.pipeline = pipeline;
        if (firstStep != steps.get(0).id()) {
            gaps.add("the job starts at its step " + firstStep + ", and the pipeline at the first.");
        }
        StringBuilder yaml = new StringBuilder();
        for (int i = 0; i < steps.size(); i++) {
            JobStep step = steps.get(i);
            List<String> keys = new ArrayList<>(action(step));
            if (step.retries() > 0) {
                keys.add("retries: " + step.retries());
            }
            if (i > 0) {
                keys.add("after: [" + name(steps.get(i - 1)) + "]");
                if (steps.get(i - 1).onFailure() == NEXT_STEP) {
                    keys.add("when: always");
                }
            }
            checkFlow(step, i == steps.size() - 1);
            yaml.append("  ")
                    .append(name(step))
                    .append(":\n")
                    .append(String.join("\n", keys).indent(4));
        }
        files.put(
                "pipelines/" + pipeline + ".yaml",
                "pipeline: " + pipeline + "\n"
                        + (gaps.isEmpty()
                                ? ""
                                : gaps.stream()
                                                .map(gap -> "# To do: " + Printable.line(gap) + "\n")
                                                .collect(joining()) + "enabled: false\n")
                        + (connection.equals(StepOptions.WAREHOUSE)
                                ? ""
                                : "defaults: {connection: " + connection + "}\n")
                        + "\nsteps:\n" + yaml);
    }

    Map<String, String> files() {
        return files;
    }

    List<String> gaps() {
        return gaps;
    }

    private List<String> action(JobStep step) {
        if (step.subsystem().equalsIgnoreCase("TSQL")) {
            String path = "sql/" + pipeline + "/" + name(step) + ".sql";
            String database = step.database();
            files.put(
                    path,
                    (database == null ? "" : "USE [" + database.replace("]", "]]") + "]\nGO\n")
                            + step.command().stripTrailing() + "\n");
            if (step.command().contains("$(")) {
                gaps.add(name(step) + " uses Agent's tokens, which Lading does not replace.");
            }
            // Agent runs a step outside any transaction.
            return List.of("script: " + path, "transaction: none");
        }
        Matcher found = PACKAGE.matcher(step.command());
        List<String> path = step.subsystem().equalsIgnoreCase("SSIS") && found.find()
                ? List.of(unquote(found.group(1)).split("\\\\", -1))
                : List.of();
        if (path.size() == 5) {
            return ssis(step, path);
        }
        // Its command is left out, since it may hold a password.
        gaps.add(name(step) + " is a " + step.subsystem()
                + " step, which Lading cannot run. Keep it in a job of its own, and name that in 'agent_job'.");
        return List.of("agent_job: " + NewFiles.yaml(step.name()));
    }

    private List<String> ssis(JobStep step, List<String> path) {
        Matcher reference = REFERENCE.matcher(step.command());
        String ssis = "ssis: {folder: " + NewFiles.yaml(path.get(2)) + ", project: " + NewFiles.yaml(path.get(3))
                + ", package: " + NewFiles.yaml(path.get(4))
                + (reference.find() ? ", reference: " + reference.group(1) : "")
                + (step.command().matches("(?is).*\\s/X86\\b.*") ? ", use32bit: true" : "") + "}";
        List<String> parameters = new ArrayList<>();
        PARAMETER.matcher(step.command()).results().forEach(parameter -> {
            String typed = unquote(parameter.group(1)).replace("$ServerOption::", "");
            String name = typed.replaceFirst("\\(\\w+\\)$", "");
            String value = unquote(parameter.group(2));
            if (SECRET.matcher(name + "=" + value).find()) {
                gaps.add(name(step) + " sets " + name
                        + ", which may be a secret and is left out. Set it in an environment of the catalog.");
            } else if (!name.equals("SYNCHRONIZED")) {
                boolean bare = (typed.matches(".*\\((Boolean|Int32)\\)") || name.equals("LOGGING_LEVEL"))
                        && value.matches("(?i)true|false|-?\\d+");
                parameters.add(NewFiles.yaml(bare ? name : typed) + ": "
                        + (bare ? value.toLowerCase(Locale.ROOT) : NewFiles.yaml(value)));
            }
        });
        if (step.command().matches("(?is).*\\s/SET\\s.*")) {
            gaps.add(name(step) + " overrides properties with /SET, which is left out.");
        }
        return parameters.isEmpty() ? List.of(ssis) : List.of(ssis, "params: {" + String.join(", ", parameters) + "}");
    }

    private void checkFlow(JobStep step, boolean last) {
        boolean goesOn = step.onSuccess() == NEXT_STEP
                || (step.onSuccess() == OTHER_STEP && step.onSuccessStep() == step.id() + 1);
        if (!(goesOn || (last && step.onSuccess() == QUIT_WITH_SUCCESS))
                || (step.onFailure() != QUIT_WITH_FAILURE && step.onFailure() != NEXT_STEP)) {
            gaps.add("after " + name(step)
                    + ", the job does not simply go on or fail. Say what follows it with 'after' and 'when'.");
        }
    }

    private static String name(JobStep step) {
        return "s" + step.id() + "_" + NewFiles.plainName(step.name(), "step");
    }

    private static String unquote(String argument) {
        return argument.replaceAll("^\"(\\\\\")?|(\\\\\")?\"$", "");
    }
}
