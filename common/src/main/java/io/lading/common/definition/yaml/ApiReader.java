package io.lading.common.definition.yaml;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.ApiPaging;
import io.lading.common.definition.ApiServer;
import io.lading.common.definition.ApiSource;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Resources;
import io.lading.common.definition.RunValues;
import io.lading.common.definition.Target;
import io.lading.common.definition.Template;
import io.lading.common.error.UsageException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a 'from' that has a 'path'. */
record ApiReader(Yaml from, Set<String> parameters, Resources resources) {
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)api[-_]?key|access[-_]?token|secret|client_secret|password");

    ApiSource read() {
        Set<String> known = new HashSet<>(RunValues.BUILT_IN);
        known.addAll(parameters);
        Template path = from.get(SourceKeys.PATH).as(text -> path(text, known)).orElse(new Template(""));
        ApiSource.Watermark watermark = from.read(SourceKeys.WATERMARK)
                .map(column -> new ApiSource.Watermark(
                        column,
                        from.read(SourceKeys.OVERLAP).orElse(Duration.ZERO),
                        from.read(ApiKeys.START).orElse(null)))
                .orElse(null);
        if (watermark == null) {
            from.refuse("a watermark", SourceKeys.OVERLAP, ApiKeys.START);
        } else {
            known.add(ApiSource.POSITION);
        }
        Map<String, Template> query = new LinkedHashMap<>();
        from.get(ApiKeys.PARAMS).entries().forEach((name, value) -> value.as(text -> parameter(name, text, known))
                .ifPresent(template -> query.put(name, template)));
        Yaml body = from.get(ApiKeys.BODY);
        String json = body.isPresent()
                ? body.checked(() -> withoutReference(
                                new Template(body.json().toString()).checked().text()))
                        .orElse("{}")
                : null;
        ApiSource source = new ApiSource(
                server(),
                path,
                query,
                json,
                from.read(SourceKeys.ROWS).orElse(""),
                paging(),
                watermark,
                SourceKeys.nulls(from));
        boolean usesPosition =
                source.templates().anyMatch(template -> template.names().contains(ApiSource.POSITION));
        if (watermark != null ? !usesPosition : usesPosition && !parameters.contains(ApiSource.POSITION)) {
            from.problem(
                    "'watermark' and {position} go together, as in watermark: updated_at, params: {updated_since: \"{position}\"}");
        }
        return source;
    }

    private ApiServer server() {
        return from.required(SourceKeys.CONNECTION, "crm")
                .as(name -> {
                    if (resources.connections().containsKey(name)
                            || resources.sftpServers().containsKey(name)) {
                        throw new UsageException(
                                "'" + name
                                        + "' is no API. Its url has to start with https:// or http://; if that is a reference, give it 'auth', be it auth: none");
                    }
                    return requireNonNull(resources
                            .apis()
                            .get(Names.known(name, resources.apis().keySet(), "connection")));
                })
                .orElse(new ApiServer("", "", null, Map.of(), Duration.ZERO, Duration.ZERO));
    }

    private static Template path(String text, Set<String> known) {
        if (text.matches("(?s).*([?#]|://).*")) {
            throw new UsageException(
                    "write only what follows the connection's url, and the query's parameters in 'params'");
        }
        return new Template(withoutReference(text)).checked(known);
    }

    private static Template parameter(String name, String text, Set<String> known) {
        if (SECRET_NAME.matcher(name).matches()) {
            throw new UsageException("a secret belongs in the connection's 'auth'");
        }
        // A filter or a list of fields may have braces of its own.
        Template template = new Template(withoutReference(text));
        return text.matches("\\{[^{}]*}") ? template.checked(known) : template.checked();
    }

    private static String withoutReference(String text) {
        if (text.contains("${env:") || text.contains("${file:")) {
            throw new UsageException("a reference can stand only in the connection, as in its 'auth' or 'headers'");
        }
        return text;
    }

    private ApiPaging paging() {
        Yaml paging = from.required(
                ApiKeys.PAGING,
                "none, link, {cursor: meta.next, param: after}, {next: links.next}, {offset: offset} or {page: page, first: 1}");
        if (!paging.isMapping()) {
            return paging.as(ApiKeys.PAGING::parse)
                    .filter("link"::equals)
                    .map(link -> new ApiPaging(ApiPaging.Kind.LINK, "", "", false, 0, null))
                    .orElse(ApiPaging.NONE);
        }
        List<Yaml> kinds = paging.only(ApiKeys.Pages.ALL).present(ApiKeys.Pages.KINDS.list());
        if (kinds.size() != 1 || paging.read(ApiKeys.Pages.LINK).equals(Optional.of(false))) {
            paging.problem("'paging' needs exactly one of " + Key.listed(ApiKeys.Pages.KINDS.list()));
            return ApiPaging.NONE;
        }
        ApiPaging.Kind kind = ApiPaging.Kind.valueOf(kinds.get(0).key().toUpperCase(Locale.ROOT));
        String named = kinds.get(0).text().orElse("");
        boolean isCounted = kind == ApiPaging.Kind.OFFSET || kind == ApiPaging.Kind.PAGE;
        paging.refuse("a cursor", kind == ApiPaging.Kind.CURSOR ? List.of() : List.of(ApiKeys.Pages.PARAM));
        paging.refuse("an offset or a page number", isCounted ? List.of() : List.of(ApiKeys.Pages.FIRST));
        paging.refuse(
                "a request with a 'body'", from.get(ApiKeys.BODY).isMapping() ? List.of() : List.of(ApiKeys.Pages.IN));
        if (kind == ApiPaging.Kind.PAGE) {
            // A wrong guess would leave out a page without a sign.
            paging.required(ApiKeys.Pages.FIRST, "1, or 0 if the API counts its pages from 0");
        }
        return new ApiPaging(
                kind,
                isCounted ? "" : named,
                isCounted
                        ? named
                        : kind == ApiPaging.Kind.CURSOR
                                ? paging.required(ApiKeys.Pages.PARAM, "after")
                                        .text()
                                        .orElse("")
                                : "",
                from.get(ApiKeys.BODY).isMapping()
                        && paging.read(ApiKeys.Pages.IN).orElse("body").equals("body"),
                paging.read(ApiKeys.Pages.FIRST).orElse(0),
                paging.read(ApiKeys.Pages.TOTAL).orElse(null));
    }

    /** What the rest of the load has to be like. */
    static void check(ApiSource source, Yaml load, List<Column> columns, Target target) {
        Yaml from = load.get(LoadKeys.FROM);

        ApiSource.Watermark watermark = source.watermark();
        if (watermark != null) {
            Optional<ColumnType> type = source.watermarkAmong(columns).map(Column::type);
            if (type.filter(found -> found.isMoment()
                            || (found.isNumeric() && watermark.overlap().isZero()))
                    .isEmpty()) {
                from.get(SourceKeys.WATERMARK)
                        .problem(
                                "'watermark' has to be one of the load's columns: a date or a time or, without 'overlap', a number");
            }
            if (target.key().isEmpty() || target.deletes() != Target.Deletes.IGNORE) {
                from.get(SourceKeys.WATERMARK)
                        .problem(
                                "an API's watermark brings some rows again and shows no deleted ones, so it needs a 'key' and cannot have 'deletes'");
            }
        } else if (source.paging().isCounted()
                && source.paging().total() == null
                && (target.deletes() != Target.Deletes.IGNORE || target.mode().replaces() != Target.Scope.NOTHING)) {
            from.get(ApiKeys.PAGING)
                    .problem(
                            "a load that deletes or replaces rows needs the 'total' here, or a row that slips from one page to another would be taken for deleted");
        }
    }
}
