package io.lading.sources.api;

import static java.util.Objects.requireNonNull;

import io.lading.common.definition.ApiPaging;
import io.lading.common.definition.ApiSource;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.text.Sha256;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Leads from each page to the next, and fails where the last one may not be the end. */
final class PageWalk {
    private static final int MOST_EMPTY_PAGES = 10_000;

    private final ApiSource source;
    private final ApiPaging paging;
    private final Pages pages;
    private final Calls calls;
    private final Set<String> seenRows = new HashSet<>();
    private final Set<String> seenTokens = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    private @Nullable String token;
    private String fingerprint;
    private Page page;
    private long rowsBefore;
    private @Nullable Long total;
    private boolean hasTotalMoved;
    private int emptyPages;

    /** @param place null to begin at the first page */
    PageWalk(ApiSource source, Pages pages, Calls calls, @Nullable Place place) {
        this.source = source;
        this.paging = source.paging();
        this.pages = pages;
        this.calls = calls;
        this.token = place != null ? place.token() : paging.isCounted() ? String.valueOf(paging.first()) : null;
        this.page = fetch(token);
        this.fingerprint = page.fingerprint();
        this.rowsBefore = place == null ? 0 : place.rows() - place.taken();
        this.total = place == null ? totalOf(page) : place.total();
        this.hasTotalMoved = place != null && place.hasTotalMoved();
        if (place == null) {
            requireLead();
        }
        arrive();
    }

    Page page() {
        return page;
    }

    String fingerprint() {
        return fingerprint;
    }

    long rowsBefore() {
        return rowsBefore;
    }

    /** Whether rows may have slipped from a page that was still to come to one that had been read. */
    boolean mayHaveMissedRows() {
        return hasTotalMoved && paging.isCounted();
    }

    List<String> notes() {
        return notes;
    }

    /** What is true of the page now, for a row that is later asked for its place. */
    Place place(int taken, Reached reached, Instant started) {
        return new Place(
                token, fingerprint, taken, rowsBefore + taken, total, hasTotalMoved, reached, started.toEpochMilli());
    }

    /** False at the end. */
    boolean advance() {
        long rows = rowsBefore + page.size();
        String next = nextToken(rows).orElse(null);
        boolean isKnown = next != null && !seenTokens.add(Sha256.of(next).substring(0, 24));
        if (next == null || (isKnown && page.size() == 0)) {
            return end(rows);
        }
        if (isKnown && page.wasRepeated()) {
            throw startOver(
                    "keeps one cursor for all its pages, so a page that was asked for twice may have been lost");
        }
        // Many APIs refuse a page past the last, or give the last one again.
        boolean isProbe = paging.isCounted() && total != null && !hasTotalMoved && rows >= total;
        Page following;
        try {
            following = fetch(next);
        } catch (Pages.Refusal e) {
            if (isProbe && e.isOfRequest()) {
                return end(rows);
            }
            throw e.isOfRequest() && !paging.isCounted()
                    ? startOver("no longer takes its own cursor or link (" + e.getMessage() + ")")
                    : e;
        }
        if (following.isUnlike(page) && !isProbe) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    source.label() + " has sent null in the place of a page, after row " + rows + ". The response has: "
                            + String.join(", ", following.keys()));
        }
        String rowsOfFollowing = following.fingerprint();
        if (following.size() > 0 && seenRows.contains(rowsOfFollowing)) {
            if (isProbe) {
                return end(rows);
            }
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    source.label() + " has sent the same rows again as its next page, after row " + rows
                            + ". Check the names in 'paging'.");
        }
        token = next;
        page = following;
        fingerprint = rowsOfFollowing;
        rowsBefore = rows;
        arrive();
        return true;
    }

    private void arrive() {
        Long told = totalOf(page);
        hasTotalMoved |= told != null && total != null && !told.equals(total) && (page.size() > 0 || told > 0);
        if (!page.hasRowsOrNothing() && !Objects.equals(total, rowsBefore)) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    source.label()
                            + (source.rows().isEmpty()
                                    ? " has sent no JSON array"
                                    : " has sent no array at '" + source.rows() + "'")
                            + ". Name it with 'rows'. The response has: " + String.join(", ", page.keys()));
        }
        seenRows.add(fingerprint);
        Optional.ofNullable(token)
                .ifPresent(own -> seenTokens.add(Sha256.of(own).substring(0, 24)));
        emptyPages = page.size() == 0 ? emptyPages + 1 : 0;
        if (emptyPages > MOST_EMPTY_PAGES) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    source.label() + " has sent " + MOST_EMPTY_PAGES
                            + " empty pages in a row, each with a new cursor. Check 'paging'.");
        }
    }

    /** A mistyped path looks like the last page. */
    private void requireLead() {
        if (paging.total() != null && total == null && page.size() > 0) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    source.label() + " has sent no whole number at '" + paging.total()
                            + "'. Check 'total'. The response has: " + String.join(", ", page.keys()));
        }
        boolean endsHere = !paging.isCounted()
                && nextToken(page.size()).isEmpty()
                && (paging.found().isEmpty() || page.lacks(paging.found()));
        page.signOfMore(paging.kind() == ApiPaging.Kind.CURSOR)
                .or(() -> page.higherTotal().filter(any -> paging.kind() == ApiPaging.Kind.NONE))
                .filter(any -> endsHere)
                .ifPresent(sign -> {
                    String words =
                            source.label() + " has " + sign + ", as if it had more pages, but 'paging' leads to none.";
                    if (paging.kind() != ApiPaging.Kind.NONE) {
                        throw new LadingException(ErrorCode.SOURCE_MISMATCH, words + " Correct it.");
                    }
                    notes.add(words);
                });
    }

    private Optional<String> nextToken(long rows) {
        return switch (paging.kind()) {
            case NONE -> Optional.empty();
            case CURSOR -> page.find(paging.found());
            case NEXT -> page.find(paging.found()).map(this::absolute);
            case LINK -> Urls.nextLink(page.answer().headers()).map(this::absolute);
            case OFFSET -> Optional.of(String.valueOf(paging.first() + rows)).filter(any -> page.size() > 0);
            case PAGE ->
                Optional.of(String.valueOf(Long.parseLong(requireNonNull(token)) + 1))
                        .filter(any -> page.size() > 0);
        };
    }

    private boolean end(long rows) {
        page.wordOfMore()
                .filter(any -> paging.kind() != ApiPaging.Kind.NONE && page.size() > 0)
                .ifPresent(flag -> {
                    throw new LadingException(
                            ErrorCode.SOURCE_MISMATCH,
                            source.label() + " has " + flag + " after row " + rows
                                    + ", but 'paging' leads to no further page. Nothing was loaded.");
                });
        if (total != null && !hasTotalMoved && rows < total) {
            throw new LadingException(
                    ErrorCode.SOURCE_MISMATCH,
                    source.label() + " has ended after " + rows + " rows, though every page gave a total of " + total
                            + ". Nothing was loaded. Check 'paging', and whether the API limits how far it can be read.");
        }
        return false;
    }

    private String absolute(String link) {
        return pages.hide(Urls.resolve(page.url(), link).toString());
    }

    private Page fetch(@Nullable String of) {
        return pages.fetch(calls.of(of == null || !paging.parameter().isEmpty() ? of : pages.restore(of)));
    }

    private @Nullable Long totalOf(Page of) {
        return Optional.ofNullable(paging.total())
                .flatMap(of::find)
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .orElse(null);
    }

    private LadingException startOver(String because) {
        return new LadingException(
                ErrorCode.SOURCE_INTERRUPTED, source.label() + " " + because + ". The next attempt starts over.");
    }
}
