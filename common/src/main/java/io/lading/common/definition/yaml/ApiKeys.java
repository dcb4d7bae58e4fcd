package io.lading.common.definition.yaml;

/** The keys of a load's 'from' that only an API has. */
final class ApiKeys {
    static final Keys ALL = new Keys();

    static final Key<?> PARAMS = ALL.optional(
            "params",
            Type.ANY_SCALAR.byName(),
            "The query's parameters, which may hold the run's values and {position}.");
    static final Key<?> BODY = ALL.optional(
            "body",
            Type.json("object", "array"),
            "Makes it a POST of this as JSON, whose texts may hold the run's values and {position}.");
    static final Key<String> PAGING = ALL.optional(
            "paging",
            Type.words("none", "link").or(Pages.ALL.mapping("paging")),
            "How one page leads to the next, which an API has to say.");
    static final Key<String> START = ALL.implied(
            "start", Type.ANY_SCALAR, "what holds {position} is left out", "The position of the first run.");

    private ApiKeys() {}

    /** The keys of 'paging'. */
    static final class Pages {
        /** It has exactly one of these. */
        static final Keys KINDS = new Keys();

        static final Keys ALL = new Keys(KINDS);

        static final Key<String> CURSOR = KINDS.optional(
                "cursor", Type.TEXT, "Where a response has the cursor of the next page: a path, or header:NAME.");
        static final Key<String> NEXT =
                KINDS.optional("next", Type.TEXT, "Where a response has the URL of the next page.");
        static final Key<Boolean> LINK = KINDS.optional("link", Type.FLAG, "Follows the Link header.");
        static final Key<String> OFFSET = KINDS.optional("offset", Type.TEXT, "The parameter that takes the offset.");
        static final Key<String> PAGE =
                KINDS.optional("page", Type.TEXT, "The parameter that takes the page's number.");

        static final Key<String> PARAM = ALL.optional("param", Type.TEXT, "The parameter that takes the cursor.");
        static final Key<Integer> FIRST = ALL.implied(
                "first",
                Type.integer(0, 1),
                "0 for an offset; a page number has to say",
                "The offset or the number of the first page.");
        static final Key<String> IN =
                ALL.implied("in", Type.words("query", "body"), "the body if there is one", "Where the parameter goes.");
        static final Key<String> TOTAL =
                ALL.optional("total", Type.TEXT, "Where a response has the count of all rows: a path, or header:NAME.");

        private Pages() {}
    }
}
