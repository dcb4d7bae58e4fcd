package io.lading.common.definition.yaml;

import io.lading.common.database.Dialects;
import io.lading.common.definition.SqlStep;
import io.lading.common.definition.TableName;
import io.lading.common.error.UsageException;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
        if (Stream.of("sql", "script", "procedure", "ssis", "agent_job")
                        .filter(key -> entry.get(key).isPresent())
                        .count()
                != 1) {
            entry.problem("step '" + entry.key() + "' needs exactly one of sql, script and procedure");
        }
        if (entry.get("params").isPresent() && !entry.get("procedure").isPresent()) {
            entry.get("params").problem("a step's 'params' are for a procedure; SQL takes the pipeline's as :name");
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
                options.read(entry, entry.get("connection")));
    }

    private SqlStep.Action action(Yaml entry) {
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
