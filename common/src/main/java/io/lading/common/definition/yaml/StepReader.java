package io.lading.common.definition.yaml;

import io.lading.common.connection.Dialects;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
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
        entry.only(Keys.STEP);
        if (entry.present("sql script procedure ssis agent_job").size() != 1) {
            entry.problem("step '" + entry.key() + "' needs exactly one of sql, script, procedure, ssis and agent_job");
        }
        if (entry.present("procedure ssis").isEmpty()) {
            entry.refuse("params", "a procedure or a package; SQL takes the pipeline's as :name");
        }
        if (!entry.present("ssis agent_job").isEmpty()) {
            entry.refuse("transaction lineage", "SQL and procedures");
        }
        boolean transactional =
                !entry.get("transaction").choice("none", "single").orElse("").equals("none");
        if (entry.get("on_lost").isPresent() && transactional) {
            entry.get("on_lost")
                    .problem("'on_lost' is only for steps with transaction: none; others are safe to run again");
        }
        return new SqlStep(
                Names.STEP.of(entry),
                action(entry),
                transactional,
                entry.get("on_lost").choice("retry", "fail").orElse("").equals("retry"),
                entry.get("writes").list(TableName::parse),
                entry.get("writes").isPresent(),
                keyLinks(entry).orElse(null),
                options.read(entry, entry.get("connection")));
    }

    private static Optional<SqlStep.KeyLinks> keyLinks(Yaml entry) {
        Yaml links = entry.get("lineage").only(Keys.LINKS);
        if (!links.isMapping()) {
            return Optional.empty();
        }
        Optional<TableName> from = links.required("from", "dw.sales").as(TableName::parse);
        Optional<TableName> to = links.required("to", "dw.totals").as(TableName::parse);
        Optional<String> keys = links.required(
                        "keys", "SELECT sale_id AS source_key, customer_id AS target_key FROM dw.sales")
                .text();
        return from.flatMap(
                source -> to.flatMap(target -> keys.map(query -> new SqlStep.KeyLinks(source, target, query))));
    }

    private SqlStep.Action action(Yaml entry) {
        if (entry.get("ssis").isPresent()) {
            return ssisPackage(entry.get("ssis"), entry.get("params"));
        }
        if (entry.get("agent_job").isPresent()) {
            return new SqlStep.AgentJob(entry.get("agent_job").text().orElse(""));
        }
        Optional<TableName> procedure = entry.get("procedure").as(TableName::parse);
        if (procedure.isPresent()) {
            Map<String, Optional<String>> arguments = new LinkedHashMap<>();
            entry.get("params")
                    .entries()
                    .forEach((name, value) -> arguments.put(
                            value.checked(() -> Names.WORD.check(name.replaceFirst("^@", "")))
                                    .orElse(name),
                            value.as(this::argument)));
            return new SqlStep.Procedure(procedure.get(), arguments);
        }
        String inline = entry.get("sql").text().orElse("");
        return entry.get("script")
                .as(this::script)
                .orElseGet(() -> new SqlStep.Script(
                        "sql", Dialects.names().stream().collect(Collectors.toMap(name -> name, name -> inline))));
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
                ? Stream.of("folder", "project", "package")
                        .map(key -> ssis.only(Keys.PACKAGE)
                                .required(key, "Sales")
                                .text()
                                .orElse(""))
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
                ssis.isMapping() ? ssis.get("reference").integer(1).orElse(null) : null,
                ssis.isMapping() && ssis.get("use32bit").flag(false),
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
