package io.lading.server.http;

import io.javalin.http.HandlerType;
import io.lading.common.control.Paging;
import io.lading.common.error.UsageException;
import io.lading.common.text.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One operation of the API. It is served, and described in the OpenAPI document, from this alone. */
public record Route(
        HandlerType method,
        String path,
        String summary,
        Caller.Role role,
        List<Parameter> parameters,
        @Nullable Class<?> body,
        Reply reply,
        Consumer<Request> handler) {
    static final String PREFIX = "/api/v1";

    /** In OpenAPI's words, its place is query or header. */
    record Parameter(String place, String name, boolean required, String description) {}

    /** What a route answers with. */
    sealed interface Reply {}

    record One(Class<?> type) implements Reply {}

    record Paged(Class<?> item) implements Reply {}

    record Csv() implements Reply {}

    public static Draft get(String path, String summary) {
        return new Draft(HandlerType.GET, path, summary, Caller.Role.VIEWER);
    }

    public static Draft post(String path, String summary) {
        return new Draft(HandlerType.POST, path, summary, Caller.Role.OPERATOR);
    }

    static Draft delete(String path, String summary) {
        return new Draft(HandlerType.DELETE, path, summary, Caller.Role.OPERATOR);
    }

    /** A mistyped filter would otherwise give a list that looks right. */
    void serve(Request request) {
        List<String> known = parameters.stream()
                .filter(each -> each.place().equals("query"))
                .map(Parameter::name)
                .toList();
        request.context().queryParamMap().keySet().stream()
                .filter(name -> !known.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new UsageException("Unknown parameter '" + name + "'" + Suggestions.nearest(name, known));
                });
        request.context().queryParamMap().forEach((name, values) -> {
            if (values.size() > 1) {
                throw new UsageException("The parameter '" + name + "' is given twice.");
            }
        });
        handler.accept(request);
    }

    /** A route that has yet to say what it answers with. */
    public static final class Draft {
        private final HandlerType method;
        private final String path;
        private final String summary;
        private final List<Parameter> parameters = new ArrayList<>();
        private Caller.Role role;

        private Draft(HandlerType method, String path, String summary, Caller.Role role) {
            this.method = method;
            this.path = path;
            this.summary = summary;
            this.role = role;
        }

        public Draft by(Caller.Role least) {
            role = least;
            return this;
        }

        public Draft query(String name, String description) {
            return with(new Parameter("query", name, false, description));
        }

        public Draft requiredQuery(String name, String description) {
            return with(new Parameter("query", name, true, description));
        }

        public Draft requiredHeader(String name, String description) {
            return with(new Parameter("header", name, true, description));
        }

        public <T> Route one(Class<T> type, Function<Request, T> answer) {
            return json(null, new One(type), answer);
        }

        public <T> Route paged(Class<T> item, Function<Request, Paging.Page<T>> answer) {
            query(
                    "limit",
                    "Items in a page: up to " + Request.LARGEST_PAGE + ", and " + Request.USUAL_PAGE
                            + " unless given.");
            query("cursor", "The 'next' of the page before.");
            return json(null, new Paged(item), answer);
        }

        public <B, T> Route taking(Class<B> body, Class<T> type, BiFunction<Request, B, T> answer) {
            return json(body, new One(type), request -> answer.apply(request, request.body(body)));
        }

        public Route csv(Consumer<Request> writer) {
            return new Route(method, path, summary, role, List.copyOf(parameters), null, new Csv(), writer);
        }

        private Route json(@Nullable Class<?> body, Reply reply, Function<Request, ?> answer) {
            return new Route(
                    method, path, summary, role, List.copyOf(parameters), body, reply, request -> request.context()
                            .contentType("application/json")
                            .result(WebJson.write(answer.apply(request))));
        }

        private Draft with(Parameter parameter) {
            parameters.add(parameter);
            return this;
        }
    }
}
