package io.lading.engine.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lading.engine.support.RunResult;
import io.lading.engine.support.TestApi;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiPagingTest extends ApiContract {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{cursor: meta.next, param: at}",
                "{cursor: 'header:X-Next', param: at}",
                "{cursor: data.-1.id, param: at}",
                "{next: '@odata.nextLink'}",
                "link",
                "{offset: at, total: meta.total}",
                "{offset: at}",
                "{page: page, first: 0, total: 'header:X-Total'}"
            })
    void eachKindOfPagingReadsAllRowsOnce(String paging) {
        api.serve(request -> {
            int from = request.number("at", request.number("page", 0) * 3);
            String next = from + 3 < SEVEN.size() ? String.valueOf(from + 3) : null;
            if (next != null) {
                request.with("X-Next", next)
                        .with("Link", "<?at=0&x=a,b>; rel=\"prev\", </v2/items?at=" + next + ">; rel=\"next\"");
            }
            request.with("X-Total", "7")
                    .answer("{\"@odata.nextLink\": %s, \"data\": %s, \"meta\": {\"total\": 7, \"next\": %s}}"
                            .formatted(
                                    next == null ? null : "\"items?$filter=a eq 1&at=" + next + "\"",
                                    from < SEVEN.size() ? page(SEVEN, from, 3) : null,
                                    next));
        });
        items("rows: data, paging: " + paging, "mode: append");
        assertThat(run().succeeds().counts()).isEqualTo("staged 7, inserted 7");
        assertThat(ids()).isEqualTo(SEVEN);
    }

    @Test
    void aFirstPageNeverPassesForAll() {
        api.serve(TestApi.byCursor(SEVEN, 3));
        items("rows: data", MERGE);
        assertThatThrownBy(this::run).hasMessageContaining("needs 'paging'");
        items("rows: data, paging: {cursor: meta.nxt, param: after}", MERGE);
        run().fails("has 'meta.next', as if it had more pages");
        items("rows: data, paging: {cursor: meta.next, param: aftr}", MERGE);
        run().fails("the same rows again as its next page");
        items("rows: dta, paging: {cursor: meta.next, param: after}", MERGE);
        run().fails("no array at 'dta'", "data, meta");
        assertThat(warehouse.has("items")).isFalse();
    }

    @Test
    void aRepeatedCursorEndsTheReadOnlyWithAnEmptyPage() {
        AtomicInteger served = new AtomicInteger();
        api.serve(request -> request.answer(
                "{\"data\": " + page(SEVEN, served.getAndAdd(3), 3) + ", \"meta\": {\"next\": \"same\"}}"));
        items(CURSOR, "mode: append");
        run().succeeds();
        assertThat(ids()).isEqualTo(SEVEN);
        assertThat(api.requests()).hasSize(4);
    }

    @Test
    void aTotalThatIsNotMetFailsAndAnErrorIsNoLastPage() {
        items("rows: data, paging: {offset: at, total: total}", MERGE);
        api.serve(
                request -> request.answer("{\"total\": 9, \"data\": " + page(SEVEN, request.number("at", 0), 3) + "}"));
        run().fails("has ended after 7 rows", "total of 9");
        items("rows: data, paging: {offset: at}", MERGE);
        api.serve(request -> request.answer(
                request.number("at", 0) == 0
                        ? "{\"data\": " + page(SEVEN, 0, 3) + "}"
                        : "{\"data\": null, \"errors\": [\"quota\"]}"));
        run().fails("quota", "That is an error");
        assertThat(warehouse.has("items")).isFalse();
    }

    @Test
    void aPagePastTheTotalMayBeRefused() {
        api.serve(request -> request.answer(
                request.number("page", 1) > 3 ? 404 : 200,
                "{\"total\": 7, \"data\": " + page(SEVEN, request.number("page", 1) * 3 - 3, 3) + "}"));
        items("rows: data, paging: {page: page, first: 1, total: total}", MERGE);
        run().succeeds();
        assertThat(ids()).isEqualTo(SEVEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: merge, key: [id], deletes: remove", "mode: replace, key: [id]"})
    void aTotalThatMovesDeletesNothingAndAKeyMetTwiceIsSuperseded(String into) {
        items("rows: data, paging: {offset: at, total: total}", into);
        serveChanging(SEVEN, SEVEN);
        run().succeeds();
        // Row 4 slips onto the first page.
        serveChanging(SEVEN, SEVEN.subList(1, 7));
        RunResult slipped = run().succeeds();
        assertThat(slipped.counts()).isEqualTo("staged 6, unchanged 6");
        assertThat(slipped.notes()).contains("deletes nothing");
        serveChanging(SEVEN, List.of(0, 1, 2, 3, 4, 5, 6, 7));
        assertThat(run().succeeds().counts()).isEqualTo("staged 8, superseded 1, unchanged 7");
        assertThat(ids()).isEqualTo(SEVEN);
        serveChanging(SEVEN.subList(1, 7), SEVEN.subList(1, 7));
        assertThat(run().succeeds().counts()).isEqualTo("staged 6, unchanged 6, deleted 1");
    }

    @Test
    void withoutAKeyATotalThatMovesLoadsNothing() {
        items("rows: data, paging: {offset: at, total: total}", "mode: replace");
        serveChanging(SEVEN, SEVEN.subList(1, 7));
        run().fails("moved while it was read");
        assertThat(warehouse.has("items")).isFalse();
    }

    @Test
    void aResumeGoesOnFromItsPageUnlessThatHasExpiredOrChanged() {
        items(CURSOR, "mode: append, batch_rows: 4");
        for (String trouble : List.of("none", "expired", "changed")) {
            AtomicBoolean hasStopped = new AtomicBoolean();
            AtomicBoolean hasExpired = new AtomicBoolean(trouble.equals("expired"));
            List<Integer> later = trouble.equals("changed") ? List.of(1, 2, 3, 9, 4, 5, 6, 7) : SEVEN;
            api.serve(request -> {
                if (hasStopped.get() && hasExpired.getAndSet(false)) {
                    request.answer(410, "gone");
                } else {
                    TestApi.byCursor(hasStopped.get() ? later : SEVEN, 3).handle(request);
                }
            });
            project.stopAfter((load, chunk) -> !hasStopped.getAndSet(true));
            api.requests().clear();
            run().succeeds();
            assertThat(api.requests().stream()
                            .map(request -> request.query().getOrDefault("after", "0"))
                            .collect(joining(" ")))
                    .as(trouble)
                    .isEqualTo(trouble.equals("none") ? "0 3 3 6" : "0 3 3 0 3 6");
            assertThat(ids()).containsExactlyInAnyOrderElementsOf(later);
            warehouse.execute("DELETE FROM items");
        }
    }

    private void serveChanging(List<Integer> first, List<Integer> later) {
        api.serve(request -> {
            List<Integer> now = request.number("at", 0) == 0 ? first : later;
            request.answer("{\"total\": " + now.size() + ", \"data\": " + page(now, request.number("at", 0), 3) + "}");
        });
    }

    @Test
    void aRowThatMovesToTheEndUnderASteadyTotalDeletesNoOther() {
        items("rows: data, paging: {offset: at}", "mode: replace");
        assertThatThrownBy(this::run).hasMessageContaining("needs the 'total'");
        items("rows: data, paging: {offset: at, total: total}", MERGE + ", deletes: remove");
        serveChanging(SEVEN, SEVEN);
        run().succeeds();
        serveChanging(SEVEN, List.of(2, 3, 4, 5, 6, 7, 1));
        assertThat(run().succeeds().notes()).contains("sent a key twice", "deletes nothing");
        assertThat(ids()).isEqualTo(SEVEN);
        api.requests().clear();
        api.serve(request -> request.answer("{\"total\": 7, \"data\": "
                + page(api.requests().size() == 1 ? SEVEN : List.of(2, 3, 4, 5, 6, 7, 8), request.number("at", 0), 3)
                + "}"));
        assertThat(run().succeeds().notes()).contains("deletes nothing");
        assertThat(ids()).containsAll(SEVEN);
    }

    @Test
    void numbersOutOfOrderMoveThePositionNoFurtherThanTheFirstPage() {
        items(CURSOR + ", watermark: id, params: {since: '{position}'}", MERGE);
        api.serve(TestApi.byCursor(List.of(3, 1, 2, 9, 5), 3));
        run().succeeds();
        api.requests().clear();
        run().succeeds();
        assertThat(api.requests().get(0).query()).containsEntry("since", "3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    "errors": [{"message": "timeout"}] | That is an error
    "has_more": true, "meta": {"next": null} | leads to no further page
    "meta": {"after": "abc"} | as if it had more pages
    """)
    void aPageThatIsNotTheLastDoesNotPassForIt(String beside, String words) {
        items(CURSOR, "mode: replace");
        api.serve(request -> request.answer("{\"data\": " + page(SEVEN, 0, 3) + ", " + beside + "}"));
        run().fails(words);
    }

    @Test
    void pagesThatRepeatTheirKeysDoNotGoOnForEver() {
        items("rows: data, paging: {offset: mistyped}", MERGE);
        api.serve(request -> request.answer(
                "{\"data\": [{\"id\": 1, \"word\": \"" + api.requests().size() + "\"}]}"));
        run().fails("the same keys on page after page");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"status\": \"error\", \"data\": []", "\"message\": \"backend timeout\", \"data\": null"})
    void anErrorInThePlaceOfAPromisedPageLoadsNothing(String page) {
        items(CURSOR, "mode: replace");
        api.serve(request -> {
            if (request.query().isEmpty()) {
                TestApi.byCursor(SEVEN, 3).handle(request);
            } else {
                request.answer("{" + page + "}");
            }
        });
        run().fails("crm");
        assertThat(warehouse.has("items")).isFalse();
    }

    @Test
    void aKeyThatRowsRepeatInTheirLinksIsNotStored() {
        project.set("KEY", "the/api+key");
        connect("auth: {api_key: {param: key, value: '${env:KEY}'}}");
        load(
                "{from: {connection: crm, path: /items, rows: data, paging: none}, columns: {self: text}, into: {table: items, mode: append}}");
        api.serve(request -> request.answer(
                "{\"total\": 2, \"data\": [{\"self\": \"" + request.exchange().getRequestURI() + "\"}]}"));
        assertThat(run().succeeds().notes()).contains("a higher 'total'");
        assertThat(warehouse.rows("SELECT self FROM items")).containsExactly("/v2/items?key=***");
    }
}
