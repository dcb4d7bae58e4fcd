package io.lading.common.definition.yaml;

import io.lading.common.connection.Dialects;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Template;
import io.lading.common.definition.yaml.StepKeys.Links;
import io.lading.common.definition.yaml.StepKeys.Ssis;
import io.lading.common.error.UsageException;
import io.lading.common.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the entries of a pipeline's steps.
 *
 * @param files gives a project file's text, if the file exists
 * @param runValues the names that :NAME may refer to
 */
record StepReader(OptionsReader options, Function<String, Optional<String>> files, Set<String> runValues) {
    SqlStep read(Yaml entry) {
        entry.only(StepKeys.ALL);
        if (entry.present(StepKeys.ACTIONS.list()).size() != 1) {
            entry.problem("step '" + entry.key() + "' needs exactly one of " + Key.listed(StepKeys.ACTIONS.list()));
        }
        if (entry.present(StepKeys.PROCEDURE, StepKeys.SSIS).isEmpty()) {
            entry.refuse("a procedure or a package; SQL takes the pipeline's as :name", StepKeys.PARAMS);
        }
        if (!entry.present(StepKeys.SSIS, StepKeys.AGENT_JOB, StepKeys.EXPORT, StepKeys.COMMAND)
                .isEmpty()) {
            entry.refuse("SQL and procedures", StepKeys.TRANSACTION, StepKeys.LINEAGE, StepKeys.CHECKS);
        }
        entry.refuse("a command", entry.has(StepKeys.COMMAND) ? List.of() : List.of(StepKeys.ENV));
        boolean transactional =
                !entry.has(StepKeys.COMMAND) && entry.value(StepKeys.TRANSACTION) == StepKeys.Transaction.SINGLE;
        if (entry.has(StepKeys.ON_LOST) && transactional) {
            entry.get(StepKeys.ON_LOST)
                    .problem(
                            "'on_lost' is only for steps with transaction: none, and for commands; others are safe to run again");
        }
        return new SqlStep(
                Names.STEP.of(entry),
                action(entry),
                transactional,
                entry.value(StepKeys.ON_LOST) == StepKeys.OnLost.RETRY,
                entry.values(StepKeys.WRITES),
                entry.has(StepKeys.WRITES),
                keyLinks(entry).orElse(null),
                checks(entry, transactional),
                options.read(entry, entry.get(OptionKeys.CONNECTION)));
    }

    private static List<SqlStep.Check> checks(Yaml entry, boolean transactional) {
        List<SqlStep.Check> checks = new ArrayList<>();
        entry.get(StepKeys.CHECKS).entries().forEach((name, written) -> {
            boolean warns =
                    written.isMapping() && written.only(StepKeys.Checks.ALL).value(StepKeys.Checks.WARN);
            if (!written.isPresent()) {
                written.problem("'" + name + "' needs a SQL condition, or a query that must find no row");
            } else if (!transactional && !warns) {
                written.problem(
                        "with transaction: none the work has committed before a check could stop it; give the check warn: true, or move it to a step of its own");
            }
            (written.isMapping() ? written.read(StepKeys.Checks.SQL) : written.text())
                    .ifPresent(sql -> checks.add(new SqlStep.Check(name, sql, warns)));
        });
        return checks;
    }

    private static Optional<SqlStep.KeyLinks> keyLinks(Yaml entry) {
        Yaml links = entry.get(StepKeys.LINEAGE).only(Links.ALL);
        if (!links.isMapping()) {
            return Optional.empty();
        }
        Optional<TableName> from = links.read(Links.FROM);
        Optional<TableName> to = links.read(Links.TO);
        Optional<String> keys = links.read(Links.KEYS);
        return from.flatMap(
                source -> to.flatMap(target -> keys.map(query -> new SqlStep.KeyLinks(source, target, query))));
    }

    private SqlStep.Action action(Yaml entry) {
        if (entry.has(StepKeys.SSIS)) {
            return ssisPackage(entry.get(StepKeys.SSIS), entry.get(StepKeys.PARAMS));
        }
        if (entry.has(StepKeys.EXPORT)) {
            return new ExportReader(entry.get(StepKeys.EXPORT), runValues, options.resources()).read();
        }
        if (entry.has(StepKeys.COMMAND)) {
            return command(entry.get(StepKeys.COMMAND), entry.get(StepKeys.ENV));
        }
        if (entry.has(StepKeys.AGENT_JOB)) {
            return new SqlStep.AgentJob(entry.read(StepKeys.AGENT_JOB).orElse(""));
        }
        Optional<TableName> procedure = entry.read(StepKeys.PROCEDURE);
        if (procedure.isPresent()) {
            Map<String, Optional<String>> arguments = new LinkedHashMap<>();
            entry.get(StepKeys.PARAMS)
                    .entries()
                    .forEach((name, value) -> arguments.put(
                            value.checked(() -> Names.WORD.check(name.replaceFirst("^@", "")))
                                    .orElse(name),
                            value.as(this::argument)));
            return new SqlStep.Procedure(procedure.get(), arguments);
        }
        String inline = entry.read(StepKeys.SQL).orElse("");
        return entry.get(StepKeys.SCRIPT)
                .as(this::script)
                .orElseGet(() -> new SqlStep.Script(
                        "sql", Dialects.names().stream().collect(Collectors.toMap(name -> name, name -> inline))));
    }

    private SqlStep.Command command(Yaml written, Yaml env) {
        List<Template> arguments = written.items().stream()
                .flatMap(item -> item.literal().flatMap(text -> item.checked(() -> commandText(text))).stream())
                .toList();
        if (arguments.isEmpty() || written.items().equals(List.of(written))) {
            written.problem(
                    "'command' is a list of a program and its arguments, as in [python3, send.py, \"{window_start}\"]; no shell splits a line");
        } else if (!arguments.get(0).names().isEmpty()
                || arguments.get(0).text().matches("(?is).*\\.(bat|cmd)[. ]*")) {
            written.problem(
                    "the program cannot be a value of the run, nor a batch file, whose arguments a shell would read");
        }
        if (arguments.stream().anyMatch(argument -> argument.text().matches("(?s).*\\$\\{(env|file):.*"))) {
            written.problem("anyone on the machine can read a program's arguments; give a reference in 'env'");
        }
        Map<String, Template> environment = new LinkedHashMap<>();
        env.entries().forEach((name, value) -> {
            String text = value.literal().orElse("");
            if (name.matches("(?i).*(password|secret|token|api_?key)") && !Settings.isReference(text)) {
                value.problem("a literal " + name + " is refused; write ${env:NAME} or ${file:PATH}");
            } else if (!Settings.isReference(text) && text.matches("(?s).*\\$\\{(env|file):.*")) {
                value.problem("a reference has to be the whole value here");
            }
            value.checked(() -> commandText(text))
                    .ifPresent(template -> environment.put(Names.WORD.of(value), template));
        });
        return new SqlStep.Command(arguments, environment);
    }

    /** Braces within a longer text may be the program's own. */
    private Template commandText(String text) {
        return text.matches("(-[\\w-]*=)?\\{[^{}]*}")
                ? new Template(text).checked(runValues)
                : new Template(text).checked();
    }

    private SqlStep.SsisPackage ssisPackage(Yaml ssis, Yaml params) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        params.entries().keySet().forEach(name -> {
            Yaml value = params.required(name, "text");
            if (name.startsWith("SYNCHRONIZED")) {
                value.problem("Lading waits for the package by itself; take SYNCHRONIZED out");
            }
            if (name.endsWith(")")) {
                value.checked(() ->
                        Names.known(name.replaceAll(".*\\(|\\)$", ""), SqlStep.SsisPackage.SQL_TYPES.keySet(), "type"));
            }
            value.as(this::argument)
                    .ifPresent(text -> parameters.put(
                            name,
                            value.isBare() && text.matches("true|false")
                                    ? Boolean.valueOf(text)
                                    : value.isBare() && text.matches("0|-?[1-9]\\d{0,8}")
                                            ? Integer.valueOf(text)
                                            : text));
        });
        List<String> path = ssis.isMapping()
                ? Stream.of(Ssis.FOLDER, Ssis.PROJECT, Ssis.PACKAGE)
                        .map(key -> ssis.only(Ssis.ALL).read(key).orElse(""))
                        .toList()
                : List.of(ssis.text().orElse("").split("[/\\\\]", -1));
        if (path.size() != 3) {
            ssis.problem("write a package as FOLDER/PROJECT/PACKAGE.dtsx");
            path = List.of("", "", "");
        }
        return new SqlStep.SsisPackage(
                path.get(0),
                path.get(1),
                path.get(2).replaceFirst("(?i)\\.dtsx$", "") + ".dtsx",
                ssis.isMapping() ? ssis.read(Ssis.REFERENCE).orElse(null) : null,
                ssis.isMapping() ? ssis.value(Ssis.USE_32_BIT) : Ssis.USE_32_BIT.defaultValue(),
                parameters);
    }

    private String argument(String value) {
        if (value.matches(":[A-Za-z_]\\w*")) {
            Names.known(value.substring(1), runValues, "parameter");
        }
        return value;
    }

    private SqlStep.Script script(String path) {
        Map<String, String> texts = new HashMap<>();
        for (String dialect : Dialects.names()) {
            files.apply(path.replaceFirst("(?i)\\.sql$", "") + "." + dialect + ".sql")
                    .or(() -> files.apply(path))
                    .ifPresent(text -> texts.put(dialect, text));
        }
        if (texts.isEmpty()) {
            throw new UsageException("there is no file " + path + "; paths start at the project's folder");
        }
        return new SqlStep.Script(path, texts);
    }
}
